@param PageContext context
!{PageError error = context.error();}
!{String confirmation = Confirmation.messageOf(context.parameter("done"));}
@if(error != null)
  <div class="banner bad" role="alert">
    <p>${error.message()}</p>
    @if(!error.findings().isEmpty())
      @template.web.findings(error.findings())
    @endif
  </div>
@elseif(confirmation != null)
  <p class="banner good" role="status">${confirmation}</p>
@endif
