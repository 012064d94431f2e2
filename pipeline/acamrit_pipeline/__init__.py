"""Text in, tagged store out. Run as a module, it is the background process."""
