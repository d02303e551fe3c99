"""What the documents suggest for a taxonomy that a person keeps."""
