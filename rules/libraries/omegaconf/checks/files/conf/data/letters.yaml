size: 26
