// client.js OS8 FOLDER SCENARIO: drives `os8 debug --dap` as an editor does, and fails if it answers wrongly.
const assert = require('assert');
const fs = require('fs');
const net = require('net');
const { once } = require('events');
const { DebugClient } = require('@vscode/debugadapter-testsupport');
const { spawn } = require('child_process');

const [os8, folder, scenario] = process.argv.slice(2);
const adapter = spawn(os8, ['debug', '--dap'], { stdio: ['pipe', 'pipe', 'inherit'] });
const client = new DebugClient('', '', 'page8');
const thread = { threadId: 1 };
let printed = '';
client.defaultTimeout = 60000;
client.connect(adapter.stdout, adapter.stdin);
client.on('output', ({ body }) => (printed += body.category === 'stdout' ? body.output : ''));

const path = name => `${folder}/${name}`;
const lineOf = (name, start) => fs.readFileSync(path(name), 'utf8').split('\n').findIndex(l => l.startsWith(start)) + 1;
const tour = start => ({ path: path('tour.pg'), line: lineOf('tour.pg', start) });
const evaluate = async (expression, context, frameId) =>
  (await client.evaluateRequest({ expression, context, frameId })).body.result;
const stops = async (request, reason, place) =>
  (await Promise.all([client.assertStoppedLocation(reason, place), request]))[0].body.stackFrames;
const exitCode = async request =>
  (await Promise.all([client.waitForEvent('exited'), client.waitForEvent('terminated'), request]))[0].body.exitCode;
const launch = (name, more) => Promise.all([client.configurationSequence(), client.launch({ program: path(name), ...more })]);

async function variablesOf(variablesReference) {
  const { variables } = (await client.variablesRequest({ variablesReference })).body;
  return Object.fromEntries(variables.map(v => [v.name, v]));
}

async function scope(frameId, name) {
  return (await client.scopesRequest({ frameId })).body.scopes.find(s => s.name === name).variablesReference;
}

const scenarios = {
  async stepping() {
    await client.hitBreakpoint({ program: path('tour.pg') }, tour('CALL'));
    await stops(client.nextRequest(thread), 'step', tour('AFTER'));
    await stops(client.stepBackRequest(thread), 'breakpoint', tour('CALL'));
    const frames = await stops(client.stepInRequest(thread), 'step', tour('FIRST'));
    assert.deepStrictEqual(frames.map(f => [f.name, f.line]), [['PAIR', tour('FIRST').line], ['START', tour('CALL').line]]);
    await stops(client.stepOutRequest(thread), 'step', tour('AFTER'));
    await stops(client.stepInRequest(thread), 'step', tour('        INC     <X>'));
    await stops(client.stepOutRequest(thread), 'step', tour('SHOW'));
    await stops(client.continueRequest(thread), 'exception', tour('DONE'));
    await stops(client.reverseContinueRequest(thread), 'breakpoint', tour('CALL'));
    await stops(client.continueRequest(thread), 'exception', tour('DONE'));
    await Promise.all([client.waitForEvent('terminated'), client.continueRequest(thread)]);
    assert.strictEqual(printed, 'AB3');
  },

  async data() {
    const [frame] = await stops(launch('tour.pg', { stopOnEntry: true }), 'entry', tour('START'));
    const set = await client.setBreakpointsRequest({
      source: { path: path('tour.pg') },
      breakpoints: [{ line: tour('LOOP').line, condition: '&TOTAL.EQ.2' }, { line: 999 }] });
    assert.deepStrictEqual(set.body.breakpoints.map(b => b.verified), [true, false]);
    await stops(client.continueRequest(thread), 'breakpoint', tour('LOOP'));
    const variablesReference = await scope(frame.id, 'Data');
    assert.strictEqual((await variablesOf(variablesReference)).TOTAL.value, '0002 (2)');
    assert.match((await variablesOf(await scope(frame.id, 'Registers'))).PC.value, /^0203/);
    await client.setVariableRequest({ variablesReference, name: 'TOTAL', value: '6' });
    assert.strictEqual(await evaluate('&TOTAL+1', 'hover'), '0007 (7)');
    assert.match(await evaluate('x/1 TOTAL', 'repl'), /0006$/);
    await assert.rejects(evaluate('NOSUCH', 'hover'), /NOSUCH/);

    const { dataId } = (await client.dataBreakpointInfoRequest({ variablesReference, name: 'TEMP' })).body;
    await client.setDataBreakpointsRequest({ breakpoints: [{ dataId }] });
    await client.setFunctionBreakpointsRequest({ breakpoints: [{ name: 'PAIR' }] });
    const [inPair] = await stops(client.continueRequest(thread), 'function breakpoint', tour('FIRST'));
    const listing = await client.disassembleRequest({ memoryReference: inPair.instructionPointerReference, instructionCount: 2 });
    assert.deepStrictEqual(listing.body.instructions.map(i => i.instruction), ['TADI  PAIR', 'ISZ   PAIR']);
    const [inMacro, caller] = await stops(client.continueRequest(thread), 'data breakpoint', tour('        INC     <X>'));
    assert.deepStrictEqual([inMacro.name, caller.name, caller.line], ['(macro)', 'START', tour('AFTER').line]);
    assert.strictEqual(await evaluate('&TEMP', 'hover', inMacro.id), '0001 (1)');
    await client.setDataBreakpointsRequest({ breakpoints: [] });
    await client.setExceptionBreakpointsRequest({ filters: ['iot'] });
    await stops(client.continueRequest(thread), 'exception', tour('WAIT'));
    await stops(evaluate('finish', 'repl').catch(() => {}), 'exception', {});
    assert.strictEqual(printed, 'AB7');
  },

  async console() {
    const [frame] = await stops(launch('list.c', { stopOnEntry: true }), 'entry', {});
    await evaluate('break twice', 'repl');
    const [, frames] = await Promise.all([client.waitForEvent('continued'), stops(evaluate('continue', 'repl'), 'breakpoint', {})]);
    assert.match(await evaluate('info locals', 'repl', frames[1].id), /total = 0/);
    const { first } = await variablesOf(await scope(frame.id, 'Globals'));
    await evaluate(`symbol-file ${path('tour.dbg')}`, 'repl');
    assert.deepStrictEqual(await variablesOf(first.variablesReference), {});
  },

  async conventions() {
    await client.initializeRequest({ adapterID: 'page8', linesStartAt1: false, columnsStartAt1: false, pathFormat: 'uri' });
    await client.launchRequest({ program: path('tour.pg') });
    const source = { path: `file://${path('tour.pg')}` }, line = tour('CALL').line - 1;
    await client.setBreakpointsRequest({ source, breakpoints: [{ line }] });
    await stops(client.configurationDoneRequest(), 'breakpoint', { ...source, line, column: 0 });
  },

  async undebugged() {
    await client.initializeRequest();
    await client.launchRequest({ program: path('tour.pg'), noDebug: true, stopOnEntry: true });
    await client.setFunctionBreakpointsRequest({ breakpoints: [{ name: 'PAIR' }] });
    assert.strictEqual(await exitCode(client.configurationDoneRequest()), 0);
    assert.strictEqual(printed, 'AB3');
  },

  async status() {
    assert.strictEqual(await exitCode(launch('status.c')), 3);
    await evaluate('break main', 'repl');
    await stops(client.reverseContinueRequest(thread), 'breakpoint', {});
    await evaluate('set status=0', 'repl');
    assert.strictEqual(await exitCode(client.continueRequest(thread)), 0);
  },

  // Each request has millions of instructions to go through, and the pause comes with it.
  async long() {
    await stops(launch('long.pg', { stopOnEntry: true }), 'entry', {});
    await stops(client.nextRequest(thread), 'step', {});
    await evaluate('watch LOW if &LOW+&HIGH.EQ.&LOW+&HIGH+1', 'repl');
    const interrupt = async request => {
      const stopped = client.waitForEvent('stopped');
      adapter.stdin.cork();
      const answers = [request(), client.setFunctionBreakpointsRequest({ breakpoints: [] }), client.pauseRequest(thread)];
      adapter.stdin.uncork();
      assert.strictEqual((await stopped).body.reason, 'pause');
      await Promise.all(answers);
    };
    await interrupt(() => client.reverseContinueRequest(thread));
    await interrupt(() => client.stepBackRequest(thread));
    await interrupt(() => evaluate('reverse-stepi 2000000000', 'repl'));
    await interrupt(() => evaluate('step 2000000000', 'repl'));
    await stops(evaluate('until WORK+1', 'repl'), 'step', {});
    await interrupt(() => client.stepOutRequest(thread));
    await interrupt(() => client.continueRequest(thread));
    await client.reverseContinueRequest(thread);
  },

  async events() {
    await stops(launch('tour.pg', { stopOnEntry: true }), 'entry', {});
    const change = async line => (await Promise.all([client.waitForEvent('breakpoint'), evaluate(line, 'repl')]))[0].body;
    const added = await change('break LOOP if &TOTAL.EQ.2');
    assert.deepStrictEqual([added.reason, added.breakpoint.line, added.breakpoint.source.path], ['new', tour('LOOP').line, path('tour.pg')]);
    const disabled = await change('disable');
    assert.deepStrictEqual([disabled.reason, disabled.breakpoint.verified], ['changed', false]);
    await change('enable');
    const source = { path: path('tour.pg') };
    const set = await client.setBreakpointsRequest({ source, breakpoints: [tour('LOOP'), tour('CALL')] });
    assert.deepStrictEqual(set.body.breakpoints.map(b => b.id), [1, 2]);
    await stops(client.continueRequest(thread), 'breakpoint', tour('LOOP'));
    assert.strictEqual(await evaluate('&TOTAL', 'hover'), '0002 (2)');
    const removed = await change('delete 2');
    assert.deepStrictEqual([removed.reason, removed.breakpoint.id], ['removed', 2]);
    await client.setBreakpointsRequest({ source, breakpoints: [] });
    assert.match(await evaluate('info breakpoints', 'repl'), /^No breakpoints/);
  },

  async port() {
    const server = net.createServer().listen(0, '127.0.0.1');
    await once(server, 'listening');
    const { port } = server.address();
    await once(server.close(), 'close');
    await launch('echo.pg', { options: ['--terminal', `03=${port}`, '--capitals'] });
    await stops(client.pauseRequest(thread), 'pause', {}); // while nobody has called
    await client.continueRequest(thread);
    const socket = net.connect(port, '127.0.0.1');
    socket.write('hi');
    for (let echoed = ''; !echoed.includes('HI'); ) echoed += (await once(socket, 'data'))[0];
    await stops(client.pauseRequest(thread), 'pause', { path: path('echo.pg') });
    assert.strictEqual(printed, '');
  },

  async keyboard() {
    await launch('echo.pg', { input: 'AB' });
    await evaluate('CD', 'repl');
    while (!printed.includes('CD')) await client.waitForEvent('output');
    await stops(client.pauseRequest(thread), 'pause', { path: path('echo.pg') });
    assert.strictEqual(printed, 'ABCD');
  },

  async busy() {
    await launch('busy.pg');
    await assert.rejects(client.stackTraceRequest(thread), /running/);
    while ((await evaluate('$instructions', 'watch')) === '0');
    await assert.rejects(evaluate('$cycles', 'watch'), /while the program runs/);
    await stops(client.pauseRequest(thread), 'pause', { path: path('busy.pg') });
    assert.match(await evaluate('$cycles', 'watch'), /^[1-9]/);
    await client.continueRequest(thread);
  },

  async mistakes() {
    await client.initializeRequest();
    await assert.rejects(client.stackTraceRequest(thread), /no program/);
    await assert.rejects(client.launchRequest({ program: path('none.pg') }), /none\.pg/);
    await assert.rejects(client.launchRequest({ program: path('bad.pg') }), /bad\.pg:1:.*NOWHERE/);
    await client.launchRequest({ program: 'tour.pg', cwd: folder, options: ['--switches', '1234'] });
    fs.writeFileSync(path('fail.t'), 'test wrong\nassert 0\n');
    const [{ body }] = await Promise.all([client.waitForEvent('output'), assert.rejects(evaluate('source fail.t', 'repl'), /1 case failed/)]);
    assert.match(body.output, /^not ok 1 - wrong$/m);
    await assert.rejects(client.customRequest('levitate'), /not supported/);
    assert.match(await evaluate('SR', 'watch'), /^1234/);
    assert.deepStrictEqual(await variablesOf(99), {});
  },
};

const ended = new Promise(resolve => adapter.on('exit', resolve));
scenarios[scenario]()
  .then(() => client.disconnectRequest())
  .then(() => ended)
  .then(status => process.exit(status ?? 1), error => (console.error(error), adapter.kill(), process.exit(1)));
