from builtins import _gives_float, _gives_int, _gives_text, _Inert

time = perf_counter = monotonic = process_time = clock = mktime = _gives_float
time_ns = perf_counter_ns = monotonic_ns = process_time_ns = _gives_int
strftime = asctime = ctime = _gives_text
localtime = gmtime = strptime = _Inert
