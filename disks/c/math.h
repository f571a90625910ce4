#error floating point is not supported
