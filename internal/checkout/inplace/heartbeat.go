package inplace

import (
	"context"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/sonde/sonde/internal/filetree"
)

// heartbeat touches a file for as long as tests run. After a crash, that tells
// their changes from those that the user has made since.
type heartbeat struct {
	path    string
	cancel  context.CancelFunc
	beating sync.WaitGroup
}

const heartbeatName = "alive"

func startHeartbeat(folder string) *heartbeat {
	ctx, cancel := context.WithCancel(context.Background())
	h := &heartbeat{path: filepath.Join(folder, heartbeatName), cancel: cancel}
	_ = os.WriteFile(h.path, nil, 0o600) // as in beat
	h.beating.Go(func() {
		for ticks := time.Tick(25 * time.Millisecond); ; {
			select {
			case <-ctx.Done():
				return
			case <-ticks:
				h.beat()
			}
		}
	})
	return h
}

// beat may fail: then more is taken for the user's work, and kept.
func (h *heartbeat) beat() {
	if h != nil {
		_ = os.Chtimes(h.path, time.Time{}, time.Now())
	}
}

func (h *heartbeat) stop() {
	if h != nil {
		h.cancel()
		h.beating.Wait()
	}
}

// byTest reports whether the last change to a file was made while tests ran.
func (w *Workspace) byTest(path string) bool {
	if w.ByHand || !w.Abandoned {
		return !w.ByHand
	}
	end, err := filetree.ChangeTime(filepath.Join(w.Folder, heartbeatName))
	changed, otherErr := filetree.ChangeTime(path)
	return err == nil && otherErr == nil && changed.Before(end)
}
