@param ReaderGraph.Node node
@param int x
@param int width
<g class="node ${node.tone()}" transform="translate(${x} ${node.y()})">
  <rect width="${width}" height="${ReaderGraph.NODE_HEIGHT}" rx="9"/>
  <text class="title" x="14" y="21">${node.title()}</text>
  <text class="detail" x="14" y="39">${node.detail()}</text>
</g>
