package preview

import (
	"context"
	"errors"
	"io"
	"time"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/record"
	"github.com/repwright/repwright/internal/design/model"
	"github.com/repwright/repwright/internal/inspect/drive"
	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/internal/unit"
	"github.com/repwright/repwright/loopback"
	"github.com/repwright/repwright/preview/internal/eventlog"
)

// ReplayOptions configures Replay.
type ReplayOptions struct {
	// From is where to seek to before playing. The log then opens with a spawn for each object there.
	From time.Duration
	// To is where to stop. Zero means the end.
	To time.Duration
	// Log, if set, gets a line of JSON for each thing that the client's code would see.
	Log        io.Writer
	Extensions loopback.Extensions
	// Progress, if set, is called as the recording plays.
	Progress func(done, total int)
}

// ReplayResult describes a recording, and the part of it that was played.
type ReplayResult struct {
	Name        string  `json:"name"` // of the schema
	Fingerprint string  `json:"fingerprint"`
	Seconds     float64 `json:"seconds"`
	Packets     int     `json:"packets"`
	BytesDown   int64   `json:"bytes_down"`
	// Cut reports that the file stops short. It plays up to that point.
	Cut bool `json:"cut"`
	// Events counts what the client's code saw, by its name in the log.
	Events map[string]int64 `json:"events"`
	// Objects counts, by class, the objects that the client had where playing stopped.
	Objects map[string]int `json:"objects"`
}

// replayPeer is the client's name in the log of a recording.
const replayPeer = "replay"

// Replay plays a recording through a real client, as fast as it goes.
func Replay(ctx context.Context, recording *record.Recording, o ReplayOptions) (*ReplayResult, error) {
	if o.To == 0 {
		o.To = recording.Duration()
	}
	if o.From < 0 || o.From > min(o.To, recording.Duration()) {
		to, length := o.To.Truncate(time.Millisecond), recording.Duration().Truncate(time.Millisecond)
		return nil, stage.Mistake("cannot play from %v to %v of a recording that lasts %v", o.From, to, length)
	}
	s := recording.Schema()
	r := &replay{
		rate: unit.TickRate(s.TickRate()), seeking: o.From > 0, world: eventlog.World{},
		result: &ReplayResult{
			Name: s.Name(), Fingerprint: s.Fingerprint(), Seconds: recording.Duration().Seconds(),
			Packets: recording.PacketCount(), BytesDown: recording.PacketBytes(), Cut: recording.Cut(),
			Events: map[string]int64{}, Objects: map[string]int{},
		},
	}
	if o.Log != nil {
		r.log = eventlog.New(o.Log, model.Of(s), recording.Name)
	}
	var err error
	r.player, err = recording.Play(record.PlayOptions{
		Client: engine.ClientOptions{Serializers: o.Extensions.Serializers},
		Setup:  func(c *engine.Client) error { drive.ClientOf(c).OnEvent(r.event); return nil },
	})
	if err != nil {
		return nil, err
	}
	err = r.play(ctx, o.From, min(o.To, recording.Duration()), o.Progress)
	if r.log != nil {
		err = errors.Join(err, r.log.Flush())
	}
	if err != nil {
		return nil, err
	}
	for _, object := range r.world {
		r.result.Objects[object.Class.Name]++
	}
	return r.result, nil
}

type replay struct {
	player  *record.Player
	rate    unit.TickRate
	seeking bool
	world   eventlog.World
	log     *eventlog.Log // may be nil
	result  *ReplayResult
}

func (r *replay) play(ctx context.Context, from, to time.Duration, progress func(done, total int)) error {
	if err := r.player.Seek(from); err != nil {
		return err
	}
	if r.seeking {
		r.seeking = false
		for _, spawn := range r.world.Spawns() {
			r.show(spawn)
		}
	}
	const strides = 1000 // between which it can be interrupted
	for i := 1; i <= strides && ctx.Err() == nil; i++ {
		if err := r.player.Seek(to - (to-from)/strides*time.Duration(strides-i)); err != nil {
			return err
		}
		if progress != nil {
			progress(i, strides)
		}
	}
	return ctx.Err()
}

func (r *replay) event(e drive.Event) {
	r.world.Follow(e, r.seeking)
	if !r.seeking {
		r.show(e)
	}
}

func (r *replay) show(e drive.Event) {
	r.result.Events[eventlog.Name(e.Kind)]++
	if r.log != nil {
		r.log.Event(r.rate.First(r.player.Position()), replayPeer, e)
	}
}
