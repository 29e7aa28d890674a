package evolve

import (
	"cmp"
	"fmt"
	"strings"
)

// Loss is something that does not reach the reader as it was written.
type Loss struct {
	Path string // such as "Pawn.health"
	Text string
	// Reply is set for a loss in a call to the server, which travels from the reader back to the writer.
	Reply bool
}

// String returns the loss as one line.
func (l Loss) String() string { return l.Path + ": " + l.Text }

type losses struct {
	list []Loss
	seen map[Loss]bool
}

// cause is a reason for a loss, as a format in which {writer} and {reader} stand for the two ends.
// Where a save archive needs other words, archived has them.
type cause struct{ text, archived string }

var (
	classUnknown = cause{"{reader} has no such class, nor any base of it, and never sees its objects", "the class is gone, and its objects with it"}
	classAsBase  = cause{text: "{reader} has no such class, and sees its objects as %s"}
	classRefused = cause{"it cannot hold a %s on {reader}'s side", "it can no longer hold a %s"}
	classWidened = cause{text: "the class %s reads as %s"}
	callUnknown  = cause{text: "{reader} has no such call, and skips it"}
	fieldUnknown = cause{"{reader} has no %s, and skips it", "no saved field has this name now; if it was renamed, add `was: %s`"}
	fieldUnsent  = cause{text: "{writer} has no %s, so it keeps its default"}

	kindDiffers       = cause{"it is sent as %s and expected as %s, so it reads as its default", "a saved %s cannot be loaded as %s"}
	serializerDiffers = cause{text: "it is written by serializer %q version %d, which {reader} does not use here in the same way, so it reads as its default"}
	serializerLacking = cause{text: "it is read by serializer %q version %d, which {writer} does not use here in the same way, so it reads as its default"}
	serializerRenamed = cause{text: "it was saved by serializer %q, not %q"}
	serializerDropped = cause{text: "it cannot be loaded as %s if serializer %q has a save step of its own"}

	valueUnknown  = cause{"{reader} has no value %q in %s, and reads the default", "%q is no longer a value of %s"}
	flagUnknown   = cause{"{reader} has no value %q in %s, and leaves it out", "%q is no longer a value of %s"}
	optionUnknown = cause{"%s is no option that {reader} knows, and reads as the default", "%s is no longer an option"}
	textUnknown   = cause{text: "text that names no %s reads as the default"}

	clamped     = cause{text: "values beyond %s are clamped"}
	rounded     = cause{text: "values are rounded to whole numbers"}
	madeBool    = cause{text: "every value but 0 reads as true"}
	axisDropped = cause{text: "z is dropped"}
	wrongCount  = cause{text: "a list that has not %d items reads as the default"}
	bytesCut    = cause{text: "bytes beyond the first %d are cut"}
	itemsCut    = cause{"items beyond the first %d are cut", "items beyond the first %d no longer fit"}
)

// explains reports whether losses are wanted. Work that only finds them is skipped otherwise.
func (c *compiler) explains() bool { return c.losses != nil }

func (c *compiler) lose(path string, why cause, args ...any) {
	if !c.explains() {
		return
	}
	format := why.text
	if c.Medium == Archive {
		format = cmp.Or(why.archived, why.text)
	}
	writer, reader := "the server", "the client"
	if c.Medium == Capture {
		writer, reader = "the capture", "the design"
	} else if c.replies {
		writer, reader = reader, writer
	}
	format = strings.NewReplacer("{writer}", writer, "{reader}", reader).Replace(format)
	loss := Loss{path, fmt.Sprintf(format, args...), c.replies}
	if !c.losses.seen[loss] {
		c.losses.seen[loss] = true
		c.losses.list = append(c.losses.list, loss)
	}
}
