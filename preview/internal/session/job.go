package session

import (
	"context"
	"time"

	"github.com/repwright/repwright/internal/inspect/insight"
)

const (
	// firstShowing is how long a survey may take before the part that is done gets shown.
	firstShowing = 50 * time.Millisecond
	// restAfterChange holds a survey back while a view is dragged or a slider moves.
	restAfterChange = 150 * time.Millisecond
)

// job keeps one survey in step with a recipe. It belongs to the session's goroutine.
type job struct {
	recipe Recipe
	client string
	cancel context.CancelFunc // nil unless it is running
	err    error
	result *insight.Survey // until the first showing, that of the recipe before
}

func (j *job) stop() {
	if j.cancel != nil {
		j.cancel()
	}
	*j = job{}
}

// survey makes j measure a recipe, unless it does so already.
func (s *Session) survey(j *job, recipe Recipe, client string) {
	if j.recipe.same(recipe) && j.client == client {
		return
	}
	var rest time.Duration
	if j.recipe.Schema == recipe.Schema && j.client == client {
		rest = restAfterChange
	}
	shown := j.result
	j.stop()
	ctx, cancel := context.WithCancel(s.ctx)
	*j = job{recipe: recipe, client: client, cancel: cancel, result: shown}
	deliver := func(survey *insight.Survey, err error, last bool) {
		s.do(func() {
			if ctx.Err() != nil {
				return
			}
			if j.result, j.err = survey, err; last {
				cancel()
				j.cancel = nil
			}
		})
	}
	s.workers.Go(func() {
		select {
		case <-ctx.Done():
			return
		case <-time.After(rest):
		}
		due := time.Now().Add(firstShowing)
		survey, err := recipe.Survey(ctx, client, func(soFar func() *insight.Survey) {
			if time.Now().After(due) {
				deliver(soFar(), nil, false)
				due = time.Now().Add(detailEvery)
			}
		})
		deliver(survey, err, true)
	})
}
