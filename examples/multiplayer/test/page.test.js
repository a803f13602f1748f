// The real page in Chromium, against a player in Node.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { launchChromium } from '../../../tools/chromium.js'
import { agreement, Bot, startServer, until } from './support.js'

const MARKUP = '<img src=x>'

test("the page joins late, plays by its keys, stays on the server's hash and keeps its seat over a reload", async (t) => {
  const [server, browser] = await Promise.all([startServer(), launchChromium()])
  t.after(() => browser.close())
  const bot = new Bot(t, server, { match: 'friendly', name: MARKUP })
  const page = await browser.newPage()
  page.setDefaultTimeout(90_000)
  const problems = []
  page.on('pageerror', (error) => problems.push(error.stack))
  page.on('console', (message) => ['error', 'warning'].includes(message.type()) && problems.push(message.text()))

  async function enter(name) {
    await page.goto(`${server.url}/?match=friendly&lag=80`)
    await page.getByLabel('Your name').fill(name)
    await page.getByRole('button', { name: 'Play' }).click()
  }
  async function staysInStep() {
    const tick = bot.prediction.confirmedTick + 60
    const status = await until('the page has checked a later hash', async () => {
      const text = await page.textContent('#status')
      return Number(text.match(/in step at tick (\d+)/)?.[1]) >= tick && text
    })
    assert.match(status, / 0 desyncs/)
  }

  await agreement([bot], 90)
  await enter('Ada')
  await page.keyboard.down('ArrowUp')
  await page.keyboard.down('Space')
  await until('the other player sees the run and the kick', () => {
    const { game } = bot.prediction
    return game.find('player', 1)?.position.y > 2 && game.state.kickedAt[1] > 0
  })
  await staysInStep()

  assert.equal(await page.textContent('#team-0'), MARKUP)
  assert.equal(await page.locator('img').count(), 0)
  const colours = await page.$eval('canvas', (canvas) => {
    const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height)
    return [...new Set(new Uint32Array(data.buffer))]
  })
  assert.ok(colours.includes(0xff658aff) && colours.includes(0xfff6b564), 'a player of each team is drawn')

  await enter('Ada again')
  await staysInStep()
  await until('the name has changed', () => bot.names.includes('Ada again'))
  assert.deepEqual(bot.names.filter(Boolean), [MARKUP, 'Ada again'])
  assert.deepEqual(problems, [])
})
