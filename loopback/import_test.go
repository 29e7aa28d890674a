package loopback_test

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/repwright/repwright/internal/inspect/stage"
	"github.com/repwright/repwright/loopback"
	"github.com/repwright/repwright/schema"
)

// moment is one object in one frame of a made-up recording.
type moment struct {
	frame, object int
	x, y          float64
}

// rows writes a line for each object in each frame. The objects circle, far apart.
func rows(frames, objects int, line func(m moment) string) string {
	var text strings.Builder
	for frame := range frames {
		for object := range objects {
			turn := float64(frame)/40 + float64(object)*2.4
			text.WriteString(line(moment{frame, object, 30 * math.Cos(turn), 20 * math.Sin(turn)}) + "\n")
		}
	}
	return text.String()
}

func importText(t testing.TB, csv string, o loopback.ImportOptions) (*loopback.ImportResult, *schema.Schema, error) {
	t.Helper()
	return importIn(t, t.TempDir(), csv, o)
}

func importIn(t testing.TB, folder, csv string, o loopback.ImportOptions) (*loopback.ImportResult, *schema.Schema, error) {
	t.Helper()
	path := filepath.Join(folder, "a trace.csv")
	if err := os.WriteFile(path, []byte(csv), 0o600); err != nil {
		t.Fatal(err)
	}
	o.Design = filepath.Join(folder, "design.yaml")
	imported, err := loopback.ImportTrace(path, o)
	if err != nil {
		return imported, nil, err
	}
	s, err := schema.Parse(o.Design, imported.Source)
	if err != nil {
		t.Fatalf("%v in\n%s", err, imported.Source)
	}
	return imported, s, nil
}

var exports = map[string]struct {
	csv     string
	objects int
	seconds float64
	want    []string // in the design
}{
	"racing telemetry": {
		"IsRaceOn,TimestampMS,VelocityX,VelocityY,VelocityZ,Yaw,Pitch,Roll,PositionX,PositionY,PositionZ,CurrentLapTime,Gear\n" +
			rows(100, 1, func(m moment) string {
				return fmt.Sprintf("True,%d,%f,0.1,%f,%f,0.01,0.02,%f,1.5,%f,%f,%d", 88000000+m.frame*50/3, m.y, m.x, m.x/10, m.x, m.y, float64(m.frame%60)/60, m.frame/20)
			}),
		1, 1.67, []string{"tick_rate: 60", "time_unit: ms", "position: [PositionX, PositionY, PositionZ]", "velocity: [VelocityX,",
			"rotation: {from: [Pitch, Yaw, Roll], scale: 57.29578}", "is_race_on: bool", "gear: {type: int, range: [0, 4]}"},
	},
	"a clock coarser than the frames, and a ball with no id": {
		"time,x,y,dir,event,nflId,displayName,jerseyNumber,team,frame.id,gameId,playId\n" + rows(65, 3, func(m moment) string {
			who := []string{"90.5,NA,2495340,Al Smith,42,away", "10.25,NA,2550257,Al Smith,42,home", "NA,NA,NA,football,NA,ball"}[m.object]
			return fmt.Sprintf("2017-09-08 00:41:%02d,%.2f,%.2f,%s,%d,2017090700,44", 3+(m.frame+4)/10, m.x, m.y, who, m.frame+1)
		}),
		3, 6.5, []string{"time: frame.id", "frame_rate: 10", "id: nflId", "missing: [NA]", "dir: angle", "precision: 0.01"},
	},
	"a demo parser's ticks": {
		",X,Y,Z,pitch,yaw,health,is_alive,tick,steamid,name\n" + rows(128, 2, func(m moment) string {
			return fmt.Sprintf("%d,%g,%.3f,64.03125,%f,%f,100,True,%d,%d,p%d", 2*m.frame+m.object,
				math.Round(m.x*32)/32, math.Round(m.y*32)/32, m.y/9, m.x*6, 9000+m.frame, 76561198000000001+m.object, m.object)
		}),
		2, 2, []string{"frame_rate: 64", "id: steamid", "facing: yaw", "pitch: pitch", "Name: [p0, p1]"},
	},
	"motion capture under five rows of labels": {
		"Format Version,1.23,Take Name,t,Capture Frame Rate,120.000000\n\n,Type" + strings.Repeat(",Rigid Body", 7) + strings.Repeat(",Marker", 3) +
			"\n,Name" + strings.Repeat(",car", 7) + strings.Repeat(",car:Marker1", 3) + "\n,ID" + strings.Repeat(",A1", 7) + strings.Repeat(",B2", 3) +
			"\n," + strings.Repeat(",Rotation", 4) + strings.Repeat(",Position", 6) + "\nFrame,Time (Seconds),X,Y,Z,W,X,Y,Z,X,Y,Z\n" +
			rows(120, 1, func(m moment) string {
				marker := fmt.Sprintf("%f,0.1,%f", m.x, m.y)
				if m.frame/10 == 3 {
					marker = ",,"
				}
				return fmt.Sprintf("%d,%f,0,%f,0,%f,%f,0.05,%f,%s", m.frame, float64(m.frame)/120, m.y/20, m.x/30, m.x, m.y, marker)
			}),
		2, 1, []string{"tick_rate: 120", `ids: [car, car:Marker1]`, "rotation: quat", "$id Rotation W", "leave_after: 21ms"},
	},
	"Unity's vectors, unquoted": {
		"Time,Name,Position,Rotation\n" + rows(50, 2, func(m moment) string {
			return fmt.Sprintf("%g,Cube (%d),(%.2f, 0.50, %.2f),(0.00000, %.5f, 0.00000, %.5f)", float32(m.frame)*0.02+3, m.object, m.x, m.y, m.y/20, m.x/30)
		}),
		2, 1, []string{"tick_rate: 50", "position: [Position x, Position y, Position z]", "rotation: quat", "precision: 0.01"},
	},
	"Unreal's vectors and dates": {
		"Timestamp,Actor,Location,Rotation\n" + rows(20, 2, func(m moment) string {
			return fmt.Sprintf("2024.03.09-12.00.%02d:%03d,BP_Pawn_C_%d,X=%.3f Y=%.3f Z=90.150,P=0.000000 Y=%f R=0.000000", m.frame/10, m.frame%10*100, m.object, m.x, m.y, m.x*6)
		}),
		2, 2, []string{"id: Actor", "rotation: [Rotation pitch, Rotation yaw, Rotation roll]"},
	},
	"vehicles, with several ids and times": {
		"Vehicle_ID,Frame_ID,Total_Frames,Global_Time,Local_X,Local_Y,Global_X,Global_Y,Lane_ID,Time_Headway\n" + rows(30, 4, func(m moment) string {
			return fmt.Sprintf("%d,%d,30,%d,%.3f,%.3f,%.3f,%.3f,%d,%.2f", m.object, m.frame, 1118846980200+100*m.frame, m.x, m.y, 6451137+m.x, 1873344+m.y, m.object, m.x+30)
		}),
		4, 3, []string{"time: Global_Time", "time_unit: ms", "id: Vehicle_ID", "time_headway: "},
	},
	"a traffic simulator, with an empty step": {
		"timestep_time;vehicle_angle;vehicle_id;vehicle_x;vehicle_y\n0.00;;;;\n" + rows(9, 2, func(m moment) string {
			return fmt.Sprintf("%d.00;%.2f;veh%d;%.2f;%.2f", m.frame+1, m.x+90, m.object, m.x, m.y)
		}),
		2, 10, []string{"time: timestep_time", "position: [vehicle_x, vehicle_y]"},
	},
	"a robot's nanoseconds": {
		"#timestamp [ns], p_RS_R_x [m], p_RS_R_y [m], p_RS_R_z [m], q_RS_w [], q_RS_x [], q_RS_y [], q_RS_z []\n" + rows(100, 1, func(m moment) string {
			return fmt.Sprintf("%d,%f,%f,1,%f,0,0,%f", 1403636580838555648+m.frame*5000000, m.x, m.y, m.x/30, m.y/20)
		}),
		1, 0.5, []string{"tick_rate: 200", `position: ["p_RS_R_x [m]"`, ": quat"},
	},
	"a robot's sensors, told from positions by their units": {
		"#timestamp, p_R_x [m], p_R_y [m], b_w_S_x [rad s^-1], b_w_S_y [rad s^-1]\n" + rows(100, 1, func(m moment) string {
			return fmt.Sprintf("%d,%f,%f,%f,0.02", 1403636580838555648+m.frame*5000000, m.x, m.y, m.x/1000)
		}),
		1, 0.5, []string{`position: ["p_R_x [m]"`, "id: null"},
	},
	"a pose with no header": {
		rows(50, 1, func(m moment) string {
			return fmt.Sprintf("%.4f %.4f %.4f %.4f 0 0 %.4f %.4f", 1305031098.6659+float64(m.frame)/100, m.x, m.y, m.x/9, m.y/20, m.x/30)
		}),
		1, 0.5, []string{"position: [column 2, column 3, column 4]", "rotation: [column 5, column 6, column 7, column 8]"},
	},
	"walks that are months apart": {
		"x;y;track;t\n" + rows(40, 1, func(m moment) string {
			return fmt.Sprintf("%.3f;%.3f;%d;2008-%02d-11 04:42:%02d+00", m.x, m.y, m.frame/20, 1+m.frame/20, m.frame%20)
		}),
		2, 40, []string{"step: frame", "id: track"},
	},
	"a remark as the header": {
		"# ground truth\n# timestamp tx ty tz qx qy qz qw\n" + rows(50, 1, func(m moment) string {
			return fmt.Sprintf("%.4f %.4f %.4f 1.6 0 0 %.4f %.4f", 1305031098.6659+float64(m.frame)/100, m.x, m.y, m.y/20, m.x/30)
		}),
		1, 0.5, []string{"position: [tx, ty, tz]", "rotation: [qx, qy, qz, qw]"},
	},
	"a logger's preamble and units": {
		"\"Format\",\"CSV File\"\n\"Sample Rate\",\"20.000\",\"Hz\"\n\"Duration\",\"2.000\",\"s\"\n\n\"Time\",\"GPS Latitude\",\"GPS Longitude\",\"G Force Lat\"\n\"s\",\"deg\",\"deg\",\"G\"\n\n" +
			rows(40, 1, func(m moment) string {
				return fmt.Sprintf(`"%.3f","%.7f","%.7f","0.5"`, float64(m.frame)/20, 60+m.y/1e5, 10+m.x/1e5)
			}),
		1, 2, []string{"header: 5", "from: [GPS Longitude, GPS Latitude]", "scale: [55660, 111320]"},
	},
	"a data frame's lengths of time": {
		"Date,SessionTime,Time,RPM,X,Y,Z\n" + rows(20, 1, func(m moment) string {
			return fmt.Sprintf("2023-03-05 15:00:%06.3f,0 days 01:02:%09.6f,0 days 00:00:%09.6[2]f,11000,%.0f,%.0f,-159", float64(m.frame)/4, float64(m.frame)/4, m.x*99, m.y*99)
		}),
		1, 5, []string{"tick_rate: 4", "precision: 1,"},
	},
	"a clock that starts over, and shirts that two teams share": {
		"period,time,frame,team,jersey,x,y\n" + rows(100, 4, func(m moment) string {
			return fmt.Sprintf("%d,%.2f,%d,%s,%d,%.2f,%.2f", 1+m.frame/50, float64(m.frame%50)/25, m.frame, []string{"home", "away"}[m.object/2], 7+m.object%2, m.x, m.y)
		}),
		4, 4, []string{"time: frame", "frame_rate: 25", "id: [jersey, team]"},
	},
	"a clock in whole seconds": {
		"Time,x,y\n" + rows(45, 1, func(m moment) string { return fmt.Sprintf("12:00:%02d,%.3f,%.3f", (m.frame+3)/10, m.x, m.y) }),
		1, 4.5, []string{"same_time: spread", "tick_rate: 10"},
	},
	"no header": {
		rows(60, 5, func(m moment) string { return fmt.Sprintf("%d %d %.3f %.3f", m.object, m.frame, m.x, m.y) }),
		5, 2, []string{"header: 0", "time: column 2", "id: column 1", "position: [column 3, column 4]"},
	},
	"no time": {
		"x,y\n" + rows(30, 1, func(m moment) string { return fmt.Sprintf("%.3f,%.3f", m.x, m.y) }),
		1, 1, []string{"time: null", "id: null"},
	},
	"numbered columns": {
		"t,x1,y1,hp1,x2,y2,hp2,round\n" + rows(10, 1, func(m moment) string {
			return fmt.Sprintf("%.1f,%.1f,%.1f,9,%.1[3]f,%.1[2]f,7,1", float64(m.frame)/10, m.x, m.y)
		}),
		2, 1, []string{"position: [x$id, y$id]", "hp: hp$id"},
	},
	"another language's spreadsheet": {
		"Messung 3;;;;\nZeit;Läufer;x;y;Ziele\n" + rows(20, 3, func(m moment) string {
			return strings.ReplaceAll(fmt.Sprintf("%.1f;%c;%.3f;%.3f;3", float64(m.frame)/10, 'A'+m.object, m.x, m.y), ".", ",")
		}),
		3, 2, []string{"decimal: comma", "id: Läufer", "precision: 0.001"},
	},
	"a list of numbers in one cell, stray words, and a cut end": {
		"time\tid\tx\ty\ttargets\tself\t2nd\n" + rows(20, 1, func(m moment) string {
			return fmt.Sprintf("%d\t1\t12.%03d\t%s\t2,3\t1\tnull", m.frame, 100+7*m.frame, []string{"1.500", "ERR"}[m.frame/19])
		}) + "\t1\t1",
		1, 20, []string{"decimal: point", "missing: [ERR]", "bad_rows: skip", "range: [[12.1, 12.235]", `Targets: ["2,3"]`, "value_self"},
	},
	"a row's number named id": {
		"id,timestamp,player,x,y\n" + rows(20, 3, func(m moment) string {
			return fmt.Sprintf("%d,%d,%c,%.1f,%.1f", 3*m.frame+m.object, 1700000000000+50*m.frame+m.object, 'a'+m.object, m.x, m.y)
		}),
		3, 1, []string{"id: player", "tick_rate: 20"},
	},
}

func TestAnExportImportsAsItIsAndPlaysEveryValue(t *testing.T) {
	for name, export := range exports {
		t.Run(name, func(t *testing.T) {
			imported, s, err := importText(t, export.csv, loopback.ImportOptions{})
			if err != nil {
				t.Fatal(err)
			}
			seconds := float64(imported.Ticks) / float64(imported.TickRate)
			if imported.Objects != export.objects || math.Abs(seconds-export.seconds) > 0.06*export.seconds {
				t.Errorf("%d objects for %g s", imported.Objects, seconds)
			}
			for _, want := range export.want {
				if !strings.Contains(string(imported.Source), want) {
					t.Errorf("the design lacks %q", want)
				}
			}
			r := startUnwatched(t, s, loopback.Options{}).finish()
			_, server := r.stage.Server()
			for _, warning := range server.Warnings() {
				t.Errorf("%s: %v", warning.Name, warning.Cause)
			}
			if t.Failed() {
				t.Logf("%s", imported.Source)
			}
		})
	}
}

func TestImportFindsTheGridThatValuesLieOn(t *testing.T) {
	for want, write := range map[string]func(v float64) string{
		"0.001":   func(v float64) string { return fmt.Sprintf("%.3f", v) },
		"0.05":    func(v float64) string { return fmt.Sprintf("%.6f", math.Round(v*20)/20) },
		"0.125":   func(v float64) string { return fmt.Sprintf("%g", math.Round(v*8)/8) },
		"0.03125": func(v float64) string { return fmt.Sprintf("%.3f", math.Round(v*32)/32) },
		"0.01":    func(v float64) string { return fmt.Sprintf("%.9g", float64(float32(math.Round(v*100)/100))) },
		"0.0001":  func(v float64) string { return fmt.Sprintf("%v", v/3) }, // none: a hundred thousand steps
	} {
		csv := "time,level\n" + rows(150, 1, func(m moment) string { return fmt.Sprintf("%d,%s", m.frame, write(m.x)) })
		imported, _, err := importText(t, csv, loopback.ImportOptions{})
		if err != nil || !strings.Contains(string(imported.Source), "precision: "+want+"}") {
			t.Errorf("want a precision of %s; got %v and\n%s", want, err, imported.Source)
		}
	}
}

func TestAnOptionCorrectsEachGuess(t *testing.T) {
	csv := "title\nt,n,id,name,x,y,z,a,b,c,yaw\n" + rows(10, 2, func(m moment) string {
		return fmt.Sprintf("%d,%d,%d,same,%.1f,1,%.1f,1,2,3,0.5", m.frame, 5*m.frame, m.object, m.x, m.y)
	})
	never, second, line := time.Duration(0), time.Second, 2
	for want, o := range map[string]loopback.ImportOptions{
		"time: n":                  {Time: []string{"n"}},
		"time: null":               {Time: []string{loopback.NoColumn}},
		"time_unit: ms":            {TimeUnit: "ms"},
		"frame_rate: 59.94":        {FrameRate: 59.94},
		"tick_rate: 7":             {TickRate: 7},
		"id: [name, id]":           {ID: []string{"name", "id"}},
		"id: null":                 {ID: []string{loopback.NoColumn}, LeaveAfter: &never},
		"leave_after: 1000ms":      {LeaveAfter: &second},
		"position: [x, z]":         {Position: []string{"x", "Z"}},
		"[1, 1.1]], precision":     {Up: "y"},
		"yaw: yaw":                 {Angles: "degrees"},
		"aim: rotator":             {Fields: []loopback.ImportField{{Name: "aim", Type: "rotator", Columns: []string{"a", "b", "c"}}}},
		"number: id":               {Fields: []loopback.ImportField{{Name: "number", Columns: []string{"id"}}}},
		"a: a\n            c: c\n": {Ignore: []string{"b"}},
		"decimal: comma":           {Decimal: "comma"},
		"class: Car":               {Class: "Car", Header: &line},
	} {
		imported, _, err := importText(t, csv, o)
		if err != nil || !strings.Contains(string(imported.Source), want) {
			t.Errorf("%+v: want %q; got %v and\n%s", o, want, err, imported.Source)
		}
	}
	for _, o := range []loopback.ImportOptions{
		{Time: []string{"tt"}}, {TimeUnit: "weeks"}, {Position: []string{"x"}}, {Position: []string{"x", "name"}},
		{Fields: []loopback.ImportField{{Name: "aim"}}}, {Fields: []loopback.ImportField{{Columns: []string{"a"}}}},
		{Fields: []loopback.ImportField{{Name: "aim", Type: "quat", Columns: []string{"a", "b"}}}},
		{TickRate: 5000}, {Class: "two words"}, {FrameRate: 30, TimeUnit: "ms"},
	} {
		imported, _, err := importText(t, csv, o)
		if _, isMistake := errors.AsType[*stage.RequestError](err); !isMistake || imported.Source != nil {
			t.Errorf("%+v: got %v", o, err)
		}
	}
}

func TestImportStopsOnlyWhereNoColumnIsLikelier(t *testing.T) {
	tied := "server_time,client_time,x,y\n" + rows(10, 1, func(m moment) string { return fmt.Sprintf("%d,%d,%f,%f", m.frame, 2*m.frame, m.x, m.y) })
	imported, _, err := importText(t, tied, loopback.ImportOptions{})
	if _, isTie := errors.AsType[*loopback.ImportTieError](err); !isTie || len(imported.Columns) != 4 ||
		!strings.Contains(err.Error(), "the time could be server_time or client_time") {
		t.Errorf("got %v, and the columns %v", err, imported.Columns)
	}
	imported, _, err = importText(t, strings.Replace(tied, "client_time", "time", 1), loopback.ImportOptions{})
	if err != nil || fmt.Sprint(imported.Findings[0].Others) != "[server_time]" {
		t.Errorf("got %v, and the findings %v", err, imported.Findings)
	}
}

// FuzzImport holds that whatever imports also loads and starts.
func FuzzImport(f *testing.F) {
	for _, export := range exports {
		f.Add(export.csv[:min(len(export.csv), 700)])
		lines := strings.SplitAfter(export.csv, "\n")
		f.Add(strings.Join(lines[:min(len(lines), 3)], ""))
	}
	folder := f.TempDir()
	f.Fuzz(func(t *testing.T, csv string) {
		_, s, err := importIn(t, folder, csv, loopback.ImportOptions{})
		if _, isMistake := errors.AsType[*stage.RequestError](err); isMistake {
			t.Fatalf("with no options, no mistake is the user's: %v", err)
		}
		if err == nil {
			startUnwatched(t, s, loopback.Options{}).steps(2)
		}
	})
}

func TestAHeaderBeyondTheLimitIsRefused(t *testing.T) {
	_, _, err := importText(t, "t,x,y,"+strings.Repeat("n", 1<<20)+"\n0,1,2,3\n1,2,3,4\n", loopback.ImportOptions{})
	if err == nil || !strings.Contains(err.Error(), "the header is longer than 1 MiB") {
		t.Errorf("got %.200v", err)
	}
}
