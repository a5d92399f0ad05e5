salvo_library(profile
              PUBLIC salvo::support PRIVATE salvo::scene salvo::timing)
