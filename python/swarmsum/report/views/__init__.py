"""Each kind of result, in the parts from which every format is put together."""
