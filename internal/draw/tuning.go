package draw

// How much a picture shows.
const (
	// mostOnMap is the most vertices on a map, or cells in a matrix. Those need no layout and are never folded.
	mostOnMap = 20_000
	// mostPlain is the most vertices shown of a graph with no result, where none matters more than another.
	mostPlain = 400
	// mostNearCut is the most shown round a cut: few, so that the cut stands out. A graph of up to three
	// times as many is shown whole.
	mostNearCut = 30
	// mostLanes keeps a dense picture from being mostly edges.
	mostLanes = 300

	// mostRows keeps one attribute's table from dwarfing the rest of its net.
	mostRows = 24
	// mostOutcomes bounds a picture of all outcomes, which has an edge for each flip.
	mostOutcomes = 256
	// mostAroundProof is the most outcomes among which a proof can still be followed.
	mostAroundProof = 36

	// mostLetters is the longest name that is shown whole.
	mostLetters = 44
)

// layoutSweeps is how often each node moves towards its neighbours: enough to leave the tests' trees without crossings.
const layoutSweeps = 30

// The measures of the monospace text, and the room round things.
const (
	letterWidth, lineHeight = 7.3, 16.0
	padding, margin         = 7.0, 20.0
	legendWidth             = 520.0
)

// The sizes of a layout, in pixels.
const (
	layerGap, rowGap = 56.0, 10.0
	mapSide          = 1100 // the longer one
	cellSide         = 28.0 // the least, in a matrix
)
