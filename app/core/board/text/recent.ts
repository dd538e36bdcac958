/** Keeps the answers of slow work. A text is laid out several times for each size that is tried. */
export function remembering<Answer>(most: number): (key: string, work: () => Answer) => Answer {
  const answers = new Map<string, Answer>()
  return (key, work) => {
    if (!answers.has(key)) {
      if (answers.size >= most) answers.clear()
      answers.set(key, work())
    }
    return answers.get(key) as Answer
  }
}
