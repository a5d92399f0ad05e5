salvo_library(app
              PUBLIC salvo::screens)
