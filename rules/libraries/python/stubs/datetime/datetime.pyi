import primitive

datetime = date = timedelta = timezone = primitive.inert
