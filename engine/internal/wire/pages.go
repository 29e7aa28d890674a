package wire

import "encoding/binary"

// PageBytes is the size of each page of a description but the last.
const PageBytes = 1024

// PageNumber counts the pages of a description from 0.
type PageNumber uint16

// pageHeader is the bytes before a page's content: its kind and its number.
const pageHeader = 3

// PageCount returns how many pages a description of so many bytes takes.
func PageCount(bytes int) int { return (bytes + PageBytes - 1) / PageBytes }

// Page returns the packet that carries one page of a description.
func Page(description []byte, number PageNumber) []byte {
	packet := binary.LittleEndian.AppendUint16([]byte{KindPage}, uint16(number))
	return append(packet, pageOf(description, number)...)
}

func pageOf(description []byte, number PageNumber) []byte {
	start := int(number) * PageBytes
	return description[start:min(start+PageBytes, len(description))]
}

// Pages collects a description, whose pages may come in any order.
type Pages struct {
	Description []byte

	arrived []bool
	lacking PageNumber
}

// NewPages returns room for a description of so many bytes.
func NewPages(bytes int) *Pages {
	return &Pages{Description: make([]byte, bytes), arrived: make([]bool, PageCount(bytes))}
}

// Add takes a page's packet, and reports whether it was well formed.
func (p *Pages) Add(packet []byte) bool {
	if len(packet) < pageHeader {
		return false
	}
	number, content := PageNumber(binary.LittleEndian.Uint16(packet[1:])), packet[pageHeader:]
	if int(number) >= len(p.arrived) || len(content) != len(pageOf(p.Description, number)) {
		return false
	}
	copy(pageOf(p.Description, number), content)
	p.arrived[number] = true
	for !p.Complete() && p.arrived[p.lacking] {
		p.lacking++
	}
	return true
}

// Lacking returns the first page that has not arrived.
func (p *Pages) Lacking() PageNumber { return p.lacking }

// Complete reports whether every page has arrived.
func (p *Pages) Complete() bool { return int(p.lacking) == len(p.arrived) }
