// The module for map files, which only those who import it have to load.

import start, { initSync } from "../../generated/formats/raw.js";
import { Module } from "../module.js";

export * from "../../generated/formats/raw.js";

export const formats = new Module("tilepath/formats/lean", start, initSync);
