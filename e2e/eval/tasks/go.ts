import { code, PASSED, type Language, type Task } from './task';

const language: Language = {
  name: 'Go',
  probe: ['go', 'version'],
  judge: [['go', 'test', '-vet=off', '-v', '-run', '^TestHidden$', '.']],
};

const RANGES = code`
package ranges

// Range holds the numbers from Start to End, both included.
type Range struct {
	Start, End int
}

// Merge joins the ranges that share a number, and returns the result ordered by Start.
// The ranges may come in any order. It does not change its argument.
func Merge(ranges []Range) []Range {
	panic("not implemented")
}
`;

export const GO_TASKS: Task[] = [
  {
    id: 'go-merge-ranges',
    language,
    prompt: 'Implement Merge in ranges.go, as its comment describes it.',
    files: { 'go.mod': 'module example.com/ranges\n\ngo 1.18\n', 'ranges.go': RANGES },
    hidden: {
      'hidden_test.go': code`
package ranges

import (
	"fmt"
	"testing"
)

func TestHidden(t *testing.T) {
	given := []Range{{8, 9}, {1, 5}, {2, 3}, {5, 6}, {10, 12}}
	if got := fmt.Sprint(Merge(given), given, Merge(nil)); got != "[{1 6} {8 9} {10 12}] [{8 9} {1 5} {2 3} {5 6} {10 12}] []" {
		t.Fatal(got)
	}
	fmt.Println("${PASSED}")
}
`,
    },
    solution: {
      'ranges.go': RANGES.replace('\n\n', '\n\nimport "sort"\n\n').replace(
        '\tpanic("not implemented")\n',
        code`
	var merged []Range
	sorted := append([]Range(nil), ranges...)
	sort.Slice(sorted, func(a, b int) bool { return sorted[a].Start < sorted[b].Start })
	for _, next := range sorted {
		if last := len(merged) - 1; last < 0 || next.Start > merged[last].End {
			merged = append(merged, next)
		} else if next.End > merged[last].End {
			merged[last].End = next.End
		}
	}
	return merged
`,
      ),
    },
  },
];
