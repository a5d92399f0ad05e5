salvo_library(profile
              PUBLIC salvo::links salvo::support PRIVATE salvo::timing)
