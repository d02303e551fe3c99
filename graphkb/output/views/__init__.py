"""The scripts and styles that the report embeds and the workbench serves."""
