package views

import (
	"bytes"
	"cmp"
	"context"
	"strings"
	"unicode"

	"fyne.io/fyne/v2/dialog"
)

// reportJob is a report being made in the background.
type reportJob struct {
	percent int
	cancel  context.CancelFunc
}

func (v *Views) saveReport() {
	ctx, cancel := context.WithCancel(v.ctx)
	job := &reportJob{cancel: cancel}
	v.setReport(job)
	later := func(fn func()) {
		if v.ctx.Err() == nil {
			v.options.Do(fn)
		}
	}
	v.workers.Go(func() {
		var page bytes.Buffer
		err := v.controls.WriteReport(ctx, &page, func(done, total int) {
			later(func() {
				job.percent = 100 * done / total
				v.status.Refresh()
			})
		})
		later(func() {
			defer cancel()
			v.setReport(nil)
			if ctx.Err() == nil {
				v.save("report.html", &page, err)
			}
		})
	})
}

func (v *Views) setReport(job *reportJob) {
	v.report = job
	v.status.Refresh()
	if v.options.OnMeasured != nil {
		v.options.OnMeasured()
	}
}

// save offers a file under a name that starts with the design's, or shows why it could not be made.
func (v *Views) save(ending string, file *bytes.Buffer, err error) {
	if err != nil {
		dialog.ShowError(err, v.options.Window)
		return
	}
	var words []string
	if v.now.Design != nil {
		words = strings.FieldsFunc(v.now.Design.Name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	}
	if v.options.Save != nil {
		v.options.Save(cmp.Or(strings.Join(words, "-"), "design")+"-"+ending, file.Bytes())
	}
}
