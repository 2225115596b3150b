const { createInterface } = require('node:readline');

/** Takes one JSON request a line, and answers each with one. */
module.exports = async function serve(write, read) {
  for await (const line of createInterface({ input: process.stdin })) {
    const request = JSON.parse(line);
    try {
      const result = request.bytes
        ? await read(request, Buffer.from(request.bytes, 'base64'))
        : (await write(request)).toString('base64');
      console.log(JSON.stringify({ result }));
    } catch (error) {
      console.log(JSON.stringify({ error: `${error.status ?? ''} ${error.message}` }));
    }
  }
};
