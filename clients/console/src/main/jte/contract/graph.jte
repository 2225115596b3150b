@param ReaderGraph graph
<figure class="roomy">
  <div class="scroll" role="region" aria-label="Graph of who reads what" tabindex="0">
    <svg class="graph" viewBox="-1 0 ${ReaderGraph.WIDTH + 2} ${graph.height()}" role="img" aria-label="Each major, with a line to each of its consumers. The table below says the same.">
      @for(ReaderGraph.Edge edge : graph.edges())
        <path class="edge ${edge.tone()} ${edge.declared() ? "declared" : "observed"}" d="${edge.path()}"/>
      @endfor
      @for(ReaderGraph.Node node : graph.majors())
        @template.contract.graphNode(node, 0, ReaderGraph.MAJOR_WIDTH)
      @endfor
      @for(ReaderGraph.Node node : graph.consumers())
        @template.contract.graphNode(node, ReaderGraph.CONSUMER_X, ReaderGraph.WIDTH - ReaderGraph.CONSUMER_X)
      @endfor
    </svg>
  </div>
  <figcaption>A solid line is a subscription. A dashed one was seen reading, and never declared.@if(graph.omitted() > 0) ${graph.omitted()} more are only in the table.@endif</figcaption>
</figure>
