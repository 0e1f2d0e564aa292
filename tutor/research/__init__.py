"""Studies' results, exports, and the researcher's pages."""
