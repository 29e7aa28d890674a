package trace

// The parts of overhead, which are recorded at the detail Values. Each holds a number, which its comment explains.
// A Masks span with no parts says which fields the update has: its own value has a flag for each, by field index.
var (
	// Of a Header.
	PacketKind   = &Label{Name: "kind"}
	Sequence     = &Label{Name: "sequence"} // the whole number, of which the packet has the low bits
	ShortForm    = &Label{Name: "form"}     // the sequence number of the base, and the header ends there
	LongForm     = &Label{Name: "form"}
	SequenceHigh = &Label{Name: "sequence, high bits"} // the whole number again
	Crowded      = &Label{Name: "crowded"}             // 1 or 0
	Base         = &Label{Name: "base"}                // its sequence number
	HeaderTick   = &Label{Name: "tick"}
	Acknowledges = &Label{Name: "acknowledges"} // the sequence number of the peer's newest packet; 0 for none
	LossCount    = &Label{Name: "runs of losses"}
	LossEnd      = &Label{Name: "lost up to"} // a sequence number
	LossStart    = &Label{Name: "lost from"}

	// Of Framing.
	BlockKind  = &Label{Name: "block"} // its number on the wire
	BlockCount = &Label{Name: "records"}

	// Of the Addressing that names the slots of a steady part.
	ByRoster    = &Label{Name: "roster"}    // how many slots the roster has
	NoRoster    = &Label{Name: "no roster"} // how many slots are listed
	SlotCount   = &Label{Name: "count"}
	SlotLeftOut = &Label{Name: "left out"} // a slot
	SlotAdded   = &Label{Name: "added"}    // a slot

	// Of the Masks of a spawn or a restated update.
	BaselineDepth = &Label{Name: "baselines"} // how many
	DueFields     = &Label{Name: "due"}
)
