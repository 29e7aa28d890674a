package quiclink

import (
	"encoding/binary"
	"slices"
)

// A Tagged datagram begins with one of these tags. The halves of a packet then have the same
// number, of 4 bytes, which counts the packets that were split. IPv6 promises an MTU of only 1,280 bytes, in
// which quic-go allows a datagram of 1,195.
const (
	tagWhole = iota // with no packet after it, the datagram is only a probe
	tagFirstHalf
	tagSecondHalf
	tagGoodbye

	halfHeaderSize = 5
)

// A framer tags one connection's datagrams.
type framer struct {
	buffer []byte
	splits uint32
}

// whole returns a datagram that is valid until the next call.
func (f *framer) whole(packet []byte) []byte {
	f.buffer = append(append(f.buffer[:0], tagWhole), packet...)
	return f.buffer
}

func (f *framer) halves(packet []byte) (first, second []byte) {
	f.splits++
	number, middle := binary.BigEndian.AppendUint32(nil, f.splits), len(packet)/2
	return slices.Concat([]byte{tagFirstHalf}, number, packet[:middle]), slices.Concat([]byte{tagSecondHalf}, number, packet[middle:])
}

// A joiner turns tagged datagrams back into packets. It keeps one half at a time, so a packet is lost if a
// half of another comes between its own.
type joiner struct{ held []byte }

// add takes a datagram that is not empty, and keeps it. It returns the packet that is now complete, or nothing.
func (j *joiner) add(datagram []byte) []byte {
	if datagram[0] == tagWhole {
		return datagram[1:]
	}
	if len(datagram) < halfHeaderSize {
		return nil
	}
	first, second := j.held, datagram
	if datagram[0] == tagFirstHalf {
		first, second = datagram, j.held
	}
	paired := j.held != nil && first[0] == tagFirstHalf && second[0] == tagSecondHalf &&
		slices.Equal(first[1:halfHeaderSize], second[1:halfHeaderSize])
	if !paired {
		j.held = datagram
		return nil
	}
	j.held = nil
	return append(first[halfHeaderSize:], second[halfHeaderSize:]...)
}
