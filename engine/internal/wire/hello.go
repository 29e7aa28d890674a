package wire

import (
	"encoding/binary"

	"github.com/repwright/repwright/internal/design/fingerprint"
	"github.com/repwright/repwright/internal/design/model"
)

// Hello is what a client sends until it is answered.
type Hello struct {
	// Wire is First in a hello. In an offer it is the newest wire that the client speaks.
	Wire        Number
	Offer       bool
	Fingerprint fingerprint.Sum
	Token       []byte

	// Only an offer has these.
	Version model.Version // of the client's schema
	Page    PageNumber    // the first page of the server's description that the client lacks
}

// The bytes before the token.
const (
	helloBytes = 13
	offerBytes = 19
)

// Packet returns the hello or the offer as bytes.
func (h Hello) Packet() []byte {
	packet := binary.LittleEndian.AppendUint16([]byte{KindHello}, uint16(h.Wire))
	packet = append(packet, h.Fingerprint[:]...)
	if h.Offer {
		packet[0] = KindOffer
		packet = binary.LittleEndian.AppendUint32(packet, uint32(h.Version))
		packet = binary.LittleEndian.AppendUint16(packet, uint16(h.Page))
	}
	packet = binary.LittleEndian.AppendUint16(packet, uint16(len(h.Token)))
	return append(packet, h.Token...)
}

// ParseHello reads a hello or an offer. Of a hello for another wire than the first, it reads only that number.
// An offer may go on after its token, with what later builds add.
func ParseHello(packet []byte) (h Hello, ok bool) {
	if len(packet) < 3 || packet[0] != KindHello && packet[0] != KindOffer {
		return h, false
	}
	h.Wire, h.Offer = Number(binary.LittleEndian.Uint16(packet[1:])), packet[0] == KindOffer
	fixed := helloBytes
	if h.Offer {
		fixed = offerBytes
	} else if h.Wire != First {
		return h, true
	}
	if len(packet) < fixed {
		return h, false
	}
	end := fixed + int(binary.LittleEndian.Uint16(packet[fixed-2:]))
	if end > fixed+MaxToken || end > len(packet) || end < len(packet) && !h.Offer {
		return h, false
	}
	copy(h.Fingerprint[:], packet[3:])
	if h.Offer {
		h.Version = model.Version(binary.LittleEndian.Uint32(packet[11:]))
		h.Page = PageNumber(binary.LittleEndian.Uint16(packet[15:]))
	}
	h.Token = packet[fixed:end]
	return h, true
}

// Welcome is how a server accepts a client.
type Welcome struct {
	Wire Number // that the connection speaks

	// Only the second wire has these.
	Version     model.Version // of the server's schema
	Description uint32        // the bytes of its description; 0 when the client has the same schema
}

const acceptedBytes = 11

// Packet returns the welcome as bytes.
func (w Welcome) Packet() []byte {
	if w.Wire == First {
		return []byte{KindWelcome}
	}
	packet := binary.LittleEndian.AppendUint16([]byte{KindAccepted}, uint16(w.Wire))
	packet = binary.LittleEndian.AppendUint32(packet, uint32(w.Version))
	return binary.LittleEndian.AppendUint32(packet, w.Description)
}

// ParseWelcome reads the welcome of either wire. The second's may go on, with what later builds add.
func ParseWelcome(packet []byte) (w Welcome, ok bool) {
	if len(packet) == 1 && packet[0] == KindWelcome {
		return Welcome{Wire: First}, true
	}
	if len(packet) < acceptedBytes || packet[0] != KindAccepted {
		return w, false
	}
	w.Wire = Number(binary.LittleEndian.Uint16(packet[1:]))
	w.Version, w.Description = model.Version(binary.LittleEndian.Uint32(packet[3:])), binary.LittleEndian.Uint32(packet[7:])
	return w, w.Wire == Second
}
