package e2e

import (
	"fmt"
	"testing"
	"time"

	"gdpilot/runtime/e2e/rig"
)

// timedCall leaves out the rig's checks of the reply, which would take longer than the call.
func timedCall(a *rig.Agent, tool string, arguments args) (time.Duration, int) {
	start := time.Now()
	_, wait := a.Begin("tools/call", args{"name": tool, "arguments": arguments})
	reply, err := wait()
	if err != nil {
		a.T.Fatal(err)
	}
	return time.Since(start), len(reply)
}

// BenchmarkLargeScenes builds a scene in one batch, reads its whole tree and undoes the batch.
func BenchmarkLargeScenes(b *testing.B) {
	for _, count := range []int{500, 5_000, 50_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			a := rig.Headless.Take(b)
			a.NewScene("Node")
			steps := numberedNodes(".", count)
			for b.Loop() {
				created, _ := timedCall(a, "batch", args{"steps": steps})
				a.Call("get_scene_tree", args{"max_depth": 0}).Expect("total_nodes", count+1)
				read, size := timedCall(a, "get_scene_tree", args{"limit": count + 1})
				for range 5 {
					again, _ := timedCall(a, "get_scene_tree", args{"limit": count + 1})
					read = min(read, again)
				}
				undone, _ := timedCall(a, "undo", nil)
				a.Call("get_scene_tree", nil).Expect("total_nodes", 1)
				b.ReportMetric(float64(created.Microseconds())/float64(count), "create-µs/node")
				b.ReportMetric(float64(undone.Microseconds())/float64(count), "undo-µs/node")
				b.ReportMetric(float64(read.Microseconds())/1000, "tree-ms")
				b.ReportMetric(float64(size), "tree-bytes")
			}
		})
	}
}
