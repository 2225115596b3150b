@import dev.forewarn.client.Contracts
@import dev.forewarn.console.frame.Links
@import dev.forewarn.console.frame.Words
@import java.util.List
@param ContractPage page
@for(Contracts.Model model : page.version().models())
  <section class="card" data-part="fields">
    <h2>Fields of ${model.name()} <small>${model.fields().size()}</small></h2>
    @template.frame.table("Fields of " + model.name(), List.of("Field", "Type", "Used by"), content = @`
      @for(Contracts.Field field : model.fields())
        !{Contracts.DeprecatedField end = page.endOf(model, field);}
        !{List<String> users = page.usersOf(model, field);}
        <tr>
          <td>
            <code class="name">${FieldName.of(model, field).brief()}</code>
            @if(end != null)
              <a class="badge ${Words.tone(end.state())}" href="${Links.deprecation(end.deprecation())}">${Words.label(end.state())}</a>
            @elseif(field.deprecated())
              @template.frame.badge("DEPRECATED")
            @endif
            @if(field.description() != null)
              <p class="muted prose">${field.description()}</p>
            @endif
          </td>
          <td><code>${field.type()}</code>@if(field.required()) <small>required</small>@endif</td>
          <td class="muted" data-label="Used by">${users.isEmpty() ? "Nobody" : users.size() > 3 ? Words.count(users.size(), "consumer") : String.join(", ", users)}</td>
        </tr>
      @endfor
    `)
  </section>
@endfor
