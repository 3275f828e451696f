import primitive

def spawn(fn, args=(), nprocs=1, *rest, **options):
    fn(0 if primitive.is_known(nprocs) and nprocs == 1 else primitive.dynamic, *args)
