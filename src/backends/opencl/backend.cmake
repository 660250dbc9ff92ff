add_layer(opencl FOLDER backends/opencl USES cpu)
