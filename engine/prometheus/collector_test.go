package prometheus_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"time"

	prom "github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/internal/enginetest"
	"github.com/repwright/repwright/engine/prometheus"
)

func scrape(t *testing.T, registry *prom.Registry) string {
	t.Helper()
	response := httptest.NewRecorder()
	promhttp.HandlerFor(registry, promhttp.HandlerOpts{}).ServeHTTP(response, httptest.NewRequest(http.MethodGet, "/metrics", nil))
	if response.Code != http.StatusOK {
		t.Fatal(response.Body)
	}
	return response.Body.String()
}

func TestTwoRoomsAreScrapedFromOneRegistry(t *testing.T) {
	registry := prom.NewPedanticRegistry()
	var sent int64
	for _, room := range []string{"red", "blue"} {
		r := enginetest.New(t, "tick_rate: 10\nclasses: {Dot: {fields: {n: int}}}", engine.ServerOptions{})
		dots, err := engine.Bind[struct{ N int }](r.Server, "Dot")
		if err != nil {
			t.Fatal(err)
		}
		peer := r.Join(engine.ClientOptions{})
		peer.Conn.SetName("a\"da\xff")
		options := prometheus.Options{Labels: prom.Labels{"room": room}, OmitClients: room == "blue"}
		registry.MustRegister(prometheus.NewCollector(r.Server.Meter(time.Now), options))
		dots.Spawn(struct{ N int }{7})
		r.Step(10)
		sent = peer.Conn.Stats().BytesSent
	}

	page := scrape(t, registry)
	for _, want := range []string{
		`repwright_objects{room="blue"} 1`,
		`repwright_tick_seconds_count{room="red"} 10`,
		`repwright_class_sent_states_total{class="Dot",room="red"} 1`,
		`repwright_refused_calls_total{cause="invalid",room="red"} 0`,
		fmt.Sprintf(`repwright_client_sent_bytes_total{conn="1",name="a\"da?",room="red"} %d`, sent),
	} {
		if !strings.Contains(page, want+"\n") {
			t.Errorf("there is no %s in\n%s", want, page)
		}
	}
	if strings.Contains(page, `?",room="blue"`) {
		t.Error("the clients of blue were not left out")
	}

	manual, err := os.ReadFile("../../docs/metrics.md")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(page) {
		described, found := strings.CutPrefix(line, "# TYPE repwright_")
		name, _, _ := strings.Cut(described, " ")
		if found && !strings.Contains(string(manual), "`"+name+"`") {
			t.Errorf("the manual lacks %s", name)
		}
	}
}

func TestTheLabelsOfClientsAreFreeWhenClientsAreOmitted(t *testing.T) {
	r := enginetest.New(t, "classes: {Dot: {fields: {n: int}}}", engine.ServerOptions{})
	options := prometheus.Options{Labels: prom.Labels{"name": "red", "conn": "udp"}, OmitClients: true}
	registry := prom.NewPedanticRegistry()
	registry.MustRegister(prometheus.NewCollector(r.Server.Meter(time.Now), options))
	page := scrape(t, registry)
	if !strings.Contains(page, `repwright_clients{conn="udp",name="red"} 0`) {
		t.Errorf("the labels are not in\n%s", page)
	}
}
