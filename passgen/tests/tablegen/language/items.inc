"from", "another", "file"
