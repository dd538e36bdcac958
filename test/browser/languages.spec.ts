import { draw } from './support/board'
import { expect, test } from './support/fixtures'

for (const [locale, language, share, selected] of [
  ['es-MX', 'es', 'Compartir', '2 formas seleccionadas'],
  ['zh-CN', 'zh', '分享', '已选择 2 个图形'],
  ['sv-SE', 'en', 'Share', '2 shapes selected'],
]) {
  test(`a browser set to ${locale} gets the interface in ${language}, and fetches no other`, async ({
    newPerson,
  }) => {
    const page = await newPerson('./', { locale })
    await expect(page.getByRole('button', { name: share, exact: true })).toBeVisible()
    await expect(page.locator('html')).toHaveAttribute('lang', new RegExp(`^${language}`))
    for (const x of [400, 600]) await draw(page, 'r', [x, 200], [x + 100, 300])
    await page.keyboard.press('Control+a')
    await expect(page.getByText(selected)).toBeAttached()

    const fetched = await page.evaluate(() =>
      performance
        .getEntriesByType('resource')
        .flatMap(({ name }) => /\/(de|es|fr|ja|pt|zh)-.{8}\.js$/.exec(name)?.[1] ?? []),
    )
    expect(fetched).toEqual(language === 'en' ? [] : [language])
  })
}

test('a sheet of styles has room for its longest label', async ({ newPerson }) => {
  const page = await newPerson('./', { locale: 'pt-BR' })
  await draw(page, 'r', [400, 200], [560, 300])
  await page.getByRole('button', { name: 'Fundo', exact: true }).click()
  const label = page.getByText('Opacidade')
  expect(await label.evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth)).toBe(0)
})
