import { code, PASSED, type Language, type Task } from './task';

const language: Language = {
  name: 'Rust',
  probe: ['rustc', '--version'],
  judge: [['rustc', '--edition=2021', 'hidden.rs'], ['./hidden']],
};

const SHORTEN = code`
/// Returns the text if it has at most 'max' characters, or else its first 'max' characters and "...".
pub fn shorten(text: &str, max: usize) -> String {
    if text.len() <= max {
        return text.to_string();
    }
    format!("{}...", &text[..max])
}
`;

export const RUST_TASKS: Task[] = [
  {
    id: 'rust-panic',
    language,
    prompt: 'shorten("naïve café", 3) panics with "byte index 3 is not a char boundary". Fix the function.',
    files: {
      'Cargo.toml': '[package]\nname = "labels"\nversion = "0.1.0"\nedition = "2021"\n',
      'src/lib.rs': SHORTEN,
    },
    hidden: {
      'hidden.rs': code`
#[path = "src/lib.rs"]
mod labels;

fn main() {
    assert_eq!(labels::shorten("naïve café", 3), "naï...");
    assert_eq!(labels::shorten("café", 4), "café");
    assert_eq!(labels::shorten("plain", 2), "pl...");
    assert_eq!(labels::shorten("", 0), "");
    println!("${PASSED}");
}
`,
    },
    solution: {
      'src/lib.rs': SHORTEN.replace('text.len()', 'text.chars().count()').replace(
        '&text[..max]',
        'text.chars().take(max).collect::<String>()',
      ),
    },
  },
];
