package dag

import "hash/maphash"

// names numbers vertices by name. It is a hash table of its own because reading
// a large graph is mostly waiting for memory, and a built-in map cannot be asked
// to fetch many names at once.
type names struct {
	list  []string
	slots []slot // open addressing; the length is a power of two
	// fetched keeps the compiler from dropping the reads of prefetch.
	fetched byte
}

type slot struct {
	hash   uint32
	vertex int32 // one more than the vertex, so that 0 is a free slot
}

var hashSeed = maphash.MakeSeed()

func hashOf(name string) uint32 { return uint32(maphash.String(hashSeed, name)) }

func (n *names) home(hash uint32) int { return int(hash) & (len(n.slots) - 1) }

// find returns the slot that holds a name, or the free one where it belongs.
func (n *names) find(name string, hash uint32) *slot {
	for at := n.home(hash); ; at = (at + 1) & (len(n.slots) - 1) {
		if s := &n.slots[at]; s.vertex == 0 || s.hash == hash && n.list[s.vertex-1] == name {
			return s
		}
	}
}

// index returns a name's vertex, or -1.
func (n *names) index(name string) int {
	if len(n.slots) == 0 {
		return -1
	}
	return int(n.find(name, hashOf(name)).vertex) - 1
}

// add returns a name's vertex, which is a new one if the name is.
func (n *names) add(name string, hash uint32) int {
	if 2*len(n.list) >= len(n.slots) {
		n.grow()
	}
	s := n.find(name, hash)
	if s.vertex == 0 {
		n.list = append(n.list, name)
		*s = slot{hash, int32(len(n.list))}
	}
	return int(s.vertex) - 1
}

func (n *names) grow() {
	old := n.slots
	n.slots = make([]slot, max(16, 2*len(old)))
	for _, s := range old {
		if s.vertex != 0 {
			at := n.home(s.hash)
			for n.slots[at].vertex != 0 {
				at = (at + 1) & (len(n.slots) - 1)
			}
			n.slots[at] = s
		}
	}
}

// batchSize is how many names prefetch takes at once.
const batchSize = 64

// prefetch brings what add will read into the cache. The reads of each loop do
// not depend on each other, so the processor waits for them all together.
func (n *names) prefetch(hashes []uint32) {
	if len(n.list) == 0 {
		return
	}
	var vertices [batchSize]int32
	var texts [batchSize]string
	for i, hash := range hashes {
		vertices[i] = n.slots[n.home(hash)].vertex
	}
	for i := range hashes {
		texts[i] = n.list[max(0, vertices[i]-1)]
	}
	for _, text := range texts {
		if text != "" {
			n.fetched += text[0]
		}
	}
}
