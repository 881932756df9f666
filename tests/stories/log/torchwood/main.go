// Has torchwood judge a log: its policy, its checkpoint, every tile and entry, and some proofs.
//
// Usage: check-log POLICY FOLDER NAME...    It reads NAME.proof and NAME.entry for each name.
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	"filippo.io/torchwood"
	"golang.org/x/mod/sumdb/tlog"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func main() {
	policy := must(torchwood.ParsePolicy(must(os.ReadFile(os.Args[1]))))
	folder, names := os.Args[2], os.Args[3:]
	head, _, err := torchwood.VerifyCheckpoint(must(os.ReadFile(folder+"/checkpoint")), policy)
	check(err)

	client := must(torchwood.NewClient(must(torchwood.NewTileFS(os.DirFS(folder)))))
	count := 0
	for range client.AllEntries(context.Background(), head.Tree, 0) {
		count++
	}
	check(client.Err())

	for _, name := range names {
		entry := tlog.RecordHash(must(os.ReadFile(name + ".entry")))
		check(torchwood.VerifyProof(policy, entry, must(os.ReadFile(name+".proof"))))
	}
	fmt.Printf("%d entries, %d proofs\n", count, len(names))
}
