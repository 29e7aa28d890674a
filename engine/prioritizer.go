package engine

import "github.com/repwright/repwright/engine/internal/priority"

// A Prioritizer scores a batch of objects for one client, by setting each Score, which multiplies the object's
// priority. It runs only on ticks when the client's budget cannot carry everything, and only for objects that
// have something to send. It must not change the server, or keep the slice.
type Prioritizer func(client *Conn, batch []Candidate)

// Candidate is an object that is waiting to be sent.
type Candidate struct {
	Object   *Object
	Position Vec3    // as last quantized; zero if the class has none
	Distance float64 // `net.distance`
	Facing   float64 // `net.facing`
	Owned    bool    // `net.owner`
	Score    float64 // 1 until it is set
}

func (s *Server) customPrioritizer(score Prioritizer) priority.Custom {
	batches := make([][]Candidate, s.options.Workers)
	return func(worker int, client ConnID, subjects []priority.Subject) {
		batch := batches[worker][:0]
		for _, subject := range subjects {
			batch = append(batch, Candidate{
				subject.Front.(*Object), Vec3(subject.Position), subject.Distance, subject.Facing, subject.Owned, subject.Score,
			})
		}
		score(s.Conn(client), batch)
		s.journal.scored(client, batch)
		for i := range subjects {
			subjects[i].Score = batch[i].Score
		}
		batches[worker] = batch
	}
}
