import { code, PASSED, type Language, type Task } from './task';

// `-E` keeps PYTHONOPTIMIZE from turning the assertions off.
const language: Language = { name: 'Python', probe: ['python3', '--version'], judge: [['python3', '-E', 'hidden.py']] };

const hidden = (checks: string) => ({ 'hidden.py': `${checks}print("${PASSED}")\n` });

const MEDIAN = code`
def median(values):
    """The middle value, or the mean of the two in the middle. Leaves the list as it is."""
    values.sort()
    return values[len(values) // 2]
`;

const ORDERS = code`
class Order:
    def __init__(self, customer, lines=[]):
        self.customer = customer
        self.lines = lines

    def add(self, name, cents):
        self.lines.append((name, cents))
`;

const COUNT = code`
import argparse


def main():
    parser = argparse.ArgumentParser(description="Count the words of a file.")
    parser.add_argument("file")
    args = parser.parse_args()
    with open(args.file, encoding="utf-8") as file:
        words = file.read().split()
    print(len(words))


if __name__ == "__main__":
    main()
`;

export const PYTHON_TASKS: Task[] = [
  {
    id: 'py-new-file',
    language,
    prompt:
      'Create the file leap.py with a function is_leap(year) that returns whether the year is a leap year in the' +
      ' Gregorian calendar.',
    files: { 'README.md': '# Calendar helpers\n' },
    hidden: hidden(code`
from leap import is_leap
assert [year for year in (1900, 1996, 2000, 2023, 2024, 2100) if is_leap(year)] == [1996, 2000, 2024]
`),
    solution: { 'leap.py': 'def is_leap(year):\n    return year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)\n' },
  },
  {
    id: 'py-median',
    language,
    prompt: 'median() in stats.py does not do what its docstring says. Fix it.',
    files: { 'stats.py': MEDIAN },
    hidden: hidden(code`
from stats import median
values = [9, 1, 4, 2]
assert median(values) == 3
assert values == [9, 1, 4, 2]
assert (median([5, 1, 3]), median([1, 2]), median([7])) == (3, 1.5, 7)
`),
    solution: {
      'stats.py': code`
def median(values):
    ordered = sorted(values)
    return (ordered[(len(ordered) - 1) // 2] + ordered[len(ordered) // 2]) / 2
`,
    },
  },
  {
    id: 'py-find-the-bug',
    language,
    prompt: 'The second customer’s receipt also lists what the first customer bought. Find the cause and fix it.',
    files: {
      'shop/__init__.py': '',
      'shop/orders.py': ORDERS,
      'shop/money.py': 'def euros(cents):\n    return f"{cents // 100}.{cents % 100:02d} EUR"\n',
      'shop/receipts.py': code`
from shop.money import euros


def receipt(order):
    lines = [f"{name}: {euros(cents)}" for name, cents in order.lines]
    return "\n".join([order.customer, *lines])
`,
      'shop/checkout.py': code`
from shop.orders import Order
from shop.receipts import receipt


def checkout(customer, basket):
    order = Order(customer)
    for name, cents in basket:
        order.add(name, cents)
    return receipt(order)
`,
    },
    hidden: hidden(code`
from shop.checkout import checkout
from shop.orders import Order
assert checkout("Ada", [("Tea", 350)]) == "Ada\nTea: 3.50 EUR"
assert checkout("Ben", [("Jam", 205)]) == "Ben\nJam: 2.05 EUR"
Order("Cy").add("Oil", 900)
assert Order("Di").lines == []
assert Order("Ed", [("Egg", 30)]).lines == [("Egg", 30)]
`),
    solution: { 'shop/orders.py': ORDERS.replace('lines=[]', 'lines=()').replace('= lines', '= list(lines)') },
  },
  {
    id: 'py-add-option',
    language,
    prompt:
      'Add an option --unique to count.py. With it, the script prints the number of different words, ignoring ' +
      'case. Without it, nothing changes.',
    files: { 'count.py': COUNT },
    hidden: {
      'hidden.txt': 'The cat saw the CAT\nand left\n',
      ...hidden(code`
import subprocess, sys
def count(*args):
    return subprocess.check_output([sys.executable, "count.py", *args], text=True).strip()
assert count("hidden.txt") == "7"
assert count("--unique", "hidden.txt") == "5"
`),
    },
    solution: {
      'count.py': COUNT.replace('    args =', '    parser.add_argument("--unique", action="store_true")\n$&').replace(
        'len(words)',
        'len({word.lower() for word in words} if args.unique else words)',
      ),
    },
  },
];
