package preview_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"testing"

	"github.com/repwright/repwright/internal/text/figure"
	"github.com/repwright/repwright/preview"
)

func reportOn(t *testing.T, edits ...string) string {
	var page strings.Builder
	if err := preview.WriteReport(t.Context(), &page, liveSchema(t, edits...), preview.ReportOptions{}); err != nil {
		t.Fatal(err)
	}
	return page.String()
}

func TestTheReportHasTheFiguresOfTheCommandLine(t *testing.T) {
	result, err := preview.Simulate(t.Context(), liveSchema(t), preview.SimOptions{})
	if err != nil {
		t.Fatal(err)
	}
	page := reportOn(t)
	near, far := result.Clients[0], result.Clients[1]
	for _, want := range []string{
		result.Fingerprint, "Converged", "<polygon",
		"<td>" + figure.Grouped(near.Bits["Cart.position"]+far.Bits["Cart.position"]) + "</td>",
		"<td>" + figure.Grouped(8*(near.BytesDown+far.BytesDown)) + "</td>",
	} {
		if !strings.Contains(page, want) {
			t.Errorf("the report lacks %s", want)
		}
	}
	if page != reportOn(t) {
		t.Error("two reports on one run differ")
	}
}

func TestTheReportStandsAloneAndKeepsNamesAsText(t *testing.T) {
	page := reportOn(t, "name: yard", `name: "</title><script>alert(1)</script>"`)
	if found := regexp.MustCompile(`<script|src=|href=|url\(|ZgotmplZ|NaN`).FindString(page); found != "" {
		t.Errorf("the report holds %s", found)
	}
	if !strings.Contains(page, "&lt;script&gt;alert(1)") {
		t.Error("the name is missing")
	}
}

func TestAReportShowsProgressAndCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var steps []string
	err := preview.WriteReport(ctx, io.Discard, liveSchema(t), preview.ReportOptions{Progress: func(done, total int) {
		if steps = append(steps, fmt.Sprint(done, "/", total)); len(steps) == 2 {
			cancel()
		}
	}})
	if got := strings.Join(steps, " "); !errors.Is(err, context.Canceled) || got != "20/160 40/160" {
		t.Errorf("got %v after %s", err, got)
	}
}
