package pixels

import "image"

// Evidence is what the recorded states say about a difference along an edge.
type Evidence uint8

// The kinds of evidence.
const (
	NoEvidence   Evidence = iota
	EdgesMoved            // the pose changed under one renderer, which smooths alike each time
	EdgesInPlace          // the scene is the same, and only the renderer or its sample count changed
)

// neighbourhood sums up the square of pixels around one.
type neighbourhood struct {
	low, high, sum pixel
}

func around(picture *image.NRGBA, x, y, radius int) neighbourhood {
	n := neighbourhood{low: pixel{255, 255, 255, 255}}
	for row := y - radius; row <= y+radius; row++ {
		for column := x - radius; column <= x+radius; column++ {
			p := pixelAt(picture, max(0, min(column, picture.Rect.Dx()-1)), max(0, min(row, picture.Rect.Dy()-1)))
			for c, value := range p {
				n.low[c], n.high[c], n.sum[c] = min(n.low[c], value), max(n.high[c], value), n.sum[c]+value
			}
		}
	}
	return n
}

func (n neighbourhood) contrast() int {
	return n.low.distance(n.high)
}

// spans reports whether p could be a blend of the neighbourhood's colours.
func (n neighbourhood) spans(p pixel, slack int) bool {
	for c, value := range p {
		if value < n.low[c]-slack || value > n.high[c]+slack {
			return false
		}
	}
	return true
}

// faintLine is the contrast up to which a line is thin enough for a renderer to miss it altogether.
const faintLine = 96

// onlySmoothed reports whether another way of anti-aliasing explains the difference at a pixel:
// both pictures have an edge there, no new colour appears, and the edge has stayed in place.
func onlySmoothed(expected, actual *image.NRGBA, x, y, slack int, known Evidence) bool {
	if known == EdgesMoved {
		return false
	}
	was, is := around(expected, x, y, 1), around(actual, x, y, 1)
	contrast := max(was.contrast(), is.contrast())
	if min(was.contrast(), is.contrast()) <= slack {
		return known == EdgesInPlace && contrast <= faintLine && (was.spans(pixelAt(actual, x, y), slack) || is.spans(pixelAt(expected, x, y), slack))
	}
	// An outline thinner than a pixel never shows its own colour, so a blend may lie a little outside.
	if margin := slack + contrast/4; !was.spans(pixelAt(actual, x, y), margin) && !is.spans(pixelAt(expected, x, y), margin) {
		return false
	}
	return known == EdgesInPlace || edgeStayed(around(expected, x, y, 2), around(actual, x, y, 2), slack)
}

// edgeStayed compares two squares of five by five. An edge that moves by one pixel changes five
// of them by its whole contrast, while sampling misplaces it by half a pixel at most.
func edgeStayed(was, is neighbourhood, slack int) bool {
	const side, allowedShift = 5, 0.55
	for c := range was.sum {
		contrast := max(was.high[c], is.high[c]) - min(was.low[c], is.low[c])
		if float64(abs(was.sum[c]-is.sum[c])) > side*(allowedShift*float64(contrast)+float64(slack)) {
			return false
		}
	}
	return true
}
