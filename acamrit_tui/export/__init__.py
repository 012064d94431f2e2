"""Results as files: tables, the report and tagged text."""
