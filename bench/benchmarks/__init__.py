"""Speed and memory benchmarks for asv. Each kernel is timed beside its plain form."""
