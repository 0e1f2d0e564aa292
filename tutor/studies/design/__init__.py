"""The papers' protocols as plain functions. The clock and chance are passed in."""
