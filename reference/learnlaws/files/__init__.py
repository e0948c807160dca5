"""Read and write what people keep in files, or type."""
