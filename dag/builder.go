package dag

import "fmt"

// Builder collects a graph of up to 5 million vertices. The zero value is ready to use.
type Builder struct {
	names names
	edges [][2]int32
	// waiting holds the ends of edges whose names have not been looked up.
	waiting []string
	err     error
}

// Vertex returns the number of the vertex with a name, adding it if it is new.
func (b *Builder) Vertex(name string) int {
	b.flush()
	return b.number(name, hashOf(name))
}

func (b *Builder) number(name string, hash uint32) int {
	if len(b.names.list) == maxVertices && b.names.index(name) < 0 {
		b.err = fmt.Errorf("more than the limit of %d vertices", maxVertices)
		return 0
	}
	return b.names.add(name, hash)
}

// Edge adds an edge and, if they are new, its ends. An edge from a vertex to
// itself, or one added before, changes nothing.
func (b *Builder) Edge(from, to string) {
	if b.waiting = append(b.waiting, from, to); len(b.waiting) == batchSize {
		b.flush()
	}
}

func (b *Builder) flush() {
	if len(b.waiting) == 0 {
		return
	}
	var hashes [batchSize]uint32
	for i, name := range b.waiting {
		hashes[i] = hashOf(name)
	}
	b.names.prefetch(hashes[:len(b.waiting)])
	for i := 0; i < len(b.waiting); i += 2 {
		b.Link(b.number(b.waiting[i], hashes[i]), b.number(b.waiting[i+1], hashes[i+1]))
	}
	b.waiting = b.waiting[:0]
}

// Link is Edge for numbers that Vertex returned.
func (b *Builder) Link(from, to int) {
	switch {
	case min(from, to) < 0 || max(from, to) >= len(b.names.list):
		b.err = fmt.Errorf("the edge from vertex %d to %d names no vertex", from, to)
	case len(b.edges) == MaxEdges:
		b.err = fmt.Errorf("more than the limit of %d edges", MaxEdges)
	case from != to:
		b.edges = append(b.edges, [2]int32{int32(from), int32(to)})
	}
}

// Err returns an error that Graph will return, so that a reader can stop soon
// after a limit is passed.
func (b *Builder) Err() error { return b.err }

// Graph returns the graph and leaves the builder empty.
func (b *Builder) Graph() (*Graph, error) {
	b.flush()
	built := *b
	*b = Builder{}
	if built.err != nil {
		return nil, built.err
	}
	g := &Graph{names: built.names}
	g.setEdges(built.edges)
	return g, nil
}
