import { code, PASSED, type Language, type Task } from './task';

const language: Language = {
  name: 'Java',
  probe: ['javac', '-version'],
  judge: [
    ['javac', '-d', '.', '-sourcepath', 'src', 'Hidden.java', 'src/Point.java', 'src/Walk.java'],
    ['java', '-ea', '-cp', '.', 'Hidden'],
  ],
};

const POINT = code`
public final class Point {
    public final int x;
    public final int y;

    public Point(int x, int y) {
        this.x = x;
        this.y = y;
    }

    public boolean equals(Point other) {
        return x == other.x && y == other.y;
    }
}
`;

export const JAVA_TASKS: Task[] = [
  {
    id: 'java-equality',
    language,
    prompt:
      'Walk.placesVisited("NS") gives 3, though the walk ends where it began and visits 2 places. Fix the cause,' +
      ' without changing Walk.java.',
    files: {
      'src/Point.java': POINT,
      'src/Walk.java': code`
import java.util.HashSet;
import java.util.Set;

public final class Walk {
    public static int placesVisited(String moves) {
        Set<Point> seen = new HashSet<>();
        int x = 0;
        int y = 0;
        seen.add(new Point(x, y));
        for (char move : moves.toCharArray()) {
            x += move == 'E' ? 1 : move == 'W' ? -1 : 0;
            y += move == 'N' ? 1 : move == 'S' ? -1 : 0;
            seen.add(new Point(x, y));
        }
        return seen.size();
    }
}
`,
    },
    hidden: {
      'Hidden.java': code`
public final class Hidden {
    public static void main(String[] args) {
        assert Walk.placesVisited("NS") == 2;
        assert Walk.placesVisited("NESWN") == 4;
        Object point = new Point(1, 2);
        assert point.equals(new Point(1, 2)) && point.hashCode() == new Point(1, 2).hashCode();
        assert !point.equals(new Point(2, 1)) && !point.equals(null) && !point.equals("1,2");
        System.out.println("${PASSED}");
    }
}
`,
    },
    solution: {
      'src/Point.java': POINT.replace(
        / {4}public boolean equals[^]*/,
        code`
    public boolean equals(Object other) {
        return other instanceof Point && x == ((Point) other).x && y == ((Point) other).y;
    }

    public int hashCode() {
        return 31 * x + y;
    }
}
`,
      ),
    },
  },
];
