classes: 50
