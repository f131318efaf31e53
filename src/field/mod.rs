//! Flow fields.
