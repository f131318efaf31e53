#!/bin/sh
# Installs the locked npm packages, unless they are there already.
set -e
cmp -s package-lock.json node_modules/.installed-lock.json && exit
npm ci --no-audit --no-fund
cp package-lock.json node_modules/.installed-lock.json
