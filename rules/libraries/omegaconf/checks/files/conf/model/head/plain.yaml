classes: ${..depth}
