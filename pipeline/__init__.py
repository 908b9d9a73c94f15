"""The counting job: its inputs, options, graph, runner and publishing."""
