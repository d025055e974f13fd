"""Prints the width of the acyclic graph in an edge list, found by a maximum flow.

Each unit of flow joins two paths of a cover. It may pass through vertices on
its way, so no transitive closure is needed.
"""
import json
import sys

import networkx

graph = networkx.read_edgelist(sys.argv[1], create_using=networkx.DiGraph)
network = networkx.DiGraph()
for vertex in graph:
    network.add_edge("source", (vertex, "out"), capacity=1)
    network.add_edge((vertex, "in"), "sink", capacity=1)
    network.add_edge((vertex, "in"), (vertex, "out"))
network.add_edges_from(((tail, "out"), (head, "in")) for tail, head in graph.edges)
print(json.dumps({"width": len(graph) - networkx.maximum_flow_value(network, "source", "sink")}))
