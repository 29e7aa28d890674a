package modeltest_test

import (
	"encoding/binary"
	"strings"

	"github.com/repwright/repwright/engine"
)

// A mark is eight bytes of text that occur in one value alone, so that finding them in a packet shows that the
// value was written there, whatever a client would make of it. Its middle two bytes are always the same.
type mark uint64

const markMiddle = '<' | '>'<<8

// origin is the field or the call that a mark was put in.
type origin struct {
	object *object
	field  fieldIndex
	call   *call
}

func (g *game) markedText(from origin, repeats int) string {
	text := []byte("...<>...")
	for _, i := range [...]int{0, 1, 2, 5, 6, 7} {
		text[i] = byte(g.between('?', '~'))
	}
	g.marks[mark(binary.LittleEndian.Uint64(text))] = from
	return strings.Repeat(string(text), repeats)
}

// scan looks for marks at every bit of a packet that is being sent.
func (c *client) scan(packet []byte) {
	var window mark
	for _, b := range packet {
		for bit := range 8 {
			if window = window>>1 | mark(b>>bit)<<63; uint16(window>>24) != markMiddle {
				continue
			}
			if from, ok := c.g.marks[window]; ok {
				c.wantAllowed(from)
			}
		}
	}
}

func (c *client) wantAllowed(from origin) {
	c.g.seen["marked value in a packet"]++
	o := from.object
	if from.call != nil {
		if !from.call.audience[c] {
			c.fail(withholds, o, "call %d is in a packet", from.call.serial)
		}
		return
	}
	v := c.verdict(o, c.g.tick)
	if creating := c.copies[o] == nil; !v.due.has(from.field) && (!creating || !v.dueFirst.has(from.field)) {
		c.fail(withholds, o, "%s is in a packet", fields[from.field].name)
	}
}

// meter measures what a client is sent.
type meter struct {
	budget  engine.BitRate
	rate    int       // packets a second; 0 for no limit
	traffic []traffic // for each tick since it dialled
}

type traffic struct {
	bytes, packets int
	budget         engine.BitRate
	rate           int
}

// sent sees every packet from the server, and loses none.
func (c *client) sent(packet []byte) bool {
	if len(packet) > engine.MaxPacket {
		c.g.fail(budgets, "a packet has %d bytes", len(packet))
	}
	if control := packet[0]&1 == 1; !control {
		now := &c.traffic[len(c.traffic)-1]
		now.bytes, now.packets = now.bytes+len(packet), now.packets+1
		c.scan(packet)
	}
	return false
}

// closeTick checks the second that ends with this tick against the most generous settings in it.
func (c *client) closeTick() {
	now := &c.traffic[len(c.traffic)-1]
	now.budget, now.rate = c.budget, c.rate
	if c.closedByServer() {
		return // its last tick may ignore the budget
	}
	var sum traffic
	unlimited := false
	second := c.traffic[max(len(c.traffic)-c.g.tickRate, 0):]
	for _, t := range second {
		sum = traffic{sum.bytes + t.bytes, sum.packets + t.packets, max(sum.budget, t.budget), max(sum.rate, t.rate)}
		unlimited = unlimited || t.rate == 0
	}
	if sum.bytes > int(sum.budget/8)+engine.MaxPacket {
		c.g.fail(budgets, "client %d was sent %d bytes in a second, with a budget of %d bits", c.Conn.ID(), sum.bytes, sum.budget)
	}
	spare := 2 // a long record may take a packet of its own, between two others
	if c.disturbed {
		spare++ // and a bare header follows a long pause at once
	}
	if !unlimited && sum.packets > sum.rate+spare {
		c.g.fail(budgets, "client %d was sent %d packets in a second, with a rate of %d: %v", c.Conn.ID(), sum.packets, sum.rate, second)
	}
	if sum.bytes > int(sum.budget/8)*9/10 {
		c.g.seen["spent budget"]++
	}
	c.traffic = append(c.traffic, traffic{})
}
