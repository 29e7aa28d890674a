package lookup

import (
	"time"

	"github.com/repwright/repwright/internal/inspect/insight"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/preview/internal/measure"
	"github.com/repwright/repwright/preview/internal/store"
	"github.com/repwright/repwright/preview/internal/tracer"
)

// scan goes once through a stretch of a run, a part at a time. So a long stretch never holds up the window, and a
// stretch that grows is not read again.
type scan struct {
	run        *tracer.Run
	from, next unit.Tick
	client     int // within a chunk, the next of the clients to read
	end        unit.Tick
}

func newScan(run *tracer.Run, from unit.Tick) scan { return scan{run: run, from: from, next: from} }

// Covers reports whether the scan can still be made to cover a stretch.
func (s *scan) Covers(run *tracer.Run, r insight.Range) bool {
	return s.run == run && s.from == r.From && max(s.next, s.end) <= r.To
}

// advance reads up to a tick for some clients, and reports whether it got there. It stops once the deadline has passed.
func (s *scan) advance(to unit.Tick, clients []int, deadline time.Time, read func(client int, from, to unit.Tick)) bool {
	for s.next < to {
		if s.client == 0 {
			s.end = min(s.run.ChunkEnd(s.next), to)
		}
		if s.client < len(clients) {
			read(clients[s.client], s.next, s.end)
			s.client++
		}
		if s.client >= len(clients) {
			s.next, s.client = s.end, 0
		}
		if s.next < to && time.Now().After(deadline) {
			return false
		}
	}
	return true
}

// clientsOf returns one client's index, or all of them for Everyone.
func clientsOf(run *tracer.Run, client int) []int {
	if client != Everyone {
		return []int{client}
	}
	all := make([]int, len(run.Book.Sheets))
	for i := range all {
		all[i] = i
	}
	return all
}

// Everyone stands for every client, in place of one's index.
const Everyone = -1

// Excerpt measures a stretch of a run.
type Excerpt struct {
	scan
	Client   int
	ByObject bool

	book    *measure.Book
	sheets  map[int]*measure.Sheet
	clients *store.Clients
}

// NewExcerpt starts at a tick, for one client or for Everyone.
func NewExcerpt(run *tracer.Run, from unit.Tick, client int, byObject bool) *Excerpt {
	return &Excerpt{
		scan: newScan(run, from), Client: client, ByObject: byObject,
		book: run.Book.Excerpt(from, byObject), sheets: map[int]*measure.Sheet{}, clients: run.Clients(),
	}
}

// Advance measures up to a tick or until the deadline, and reports whether it reached the tick.
func (e *Excerpt) Advance(to unit.Tick, deadline time.Time) bool {
	return e.advance(to, clientsOf(e.run, e.Client), deadline, e.read)
}

// Book returns what has been measured.
func (e *Excerpt) Book() *measure.Book {
	for _, client := range clientsOf(e.run, e.Client) {
		e.sheet(client)
	}
	return e.book
}

func (e *Excerpt) sheet(client int) *measure.Sheet {
	if e.sheets[client] == nil {
		e.sheets[client] = e.book.AddSheet(e.run.Book.Sheets[client].Client())
	}
	return e.sheets[client]
}

func (e *Excerpt) read(client int, from, to unit.Tick) {
	sheet, copies := e.sheet(client), e.run.Copies(client)
	for p := range e.run.Packets(client, from, to) {
		sheet.Packet(p)
	}
	for tick, queue := range e.run.Queues(client, from, to) {
		sheet.Queue(tick, queue)
	}
	for _, calls := range e.run.Calls(client, from, to) {
		for i := range calls.Ended {
			sheet.Call(&calls.Ended[i])
		}
	}
	if e.run.Judge == nil {
		return
	}
	for tick := from; tick < to; tick++ {
		sheet.Budget(tick, e.clients.One(tick, client).Budget)
		for id, c := range copies.At(tick).All {
			sheet.Copy(tick, id, c)
		}
	}
}
